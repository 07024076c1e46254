//! A package's YAML files.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::base::units::MIB;
use crate::base::{Error, Result, files};

/// The keys that matter here, of `problem.yaml` and of a test group's file alike.
#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Yaml {
    pub problem_format_version: Option<Loose>,
    pub name: Option<Loose>,
    pub r#type: Option<Loose>,
    pub validation: Option<Loose>,
    #[serde(alias = "validator_flags", alias = "output_validator_flags")]
    pub output_validator_args: Option<Loose>,
    pub limits: Option<YamlLimits>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct YamlLimits {
    pub time_limit: Option<f64>,
    pub memory: Option<f64>,
    pub output: Option<f64>,
}

/// A value that the formats let be one thing, a list, or a map by language.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Loose {
    Text(String),
    Number(f64),
    List(Vec<Loose>),
    Map(BTreeMap<String, Loose>),
}

impl Loose {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::List(items) => items.iter().map(Self::text).collect::<Vec<_>>().join(" "),
            Self::Map(map) => {
                map.get("en").or(map.values().next()).map(Self::text).unwrap_or_default()
            }
        }
    }
}

/// A key's text, which is empty if the key is missing.
pub fn text_of(value: &Option<Loose>) -> String {
    value.as_ref().map(Loose::text).unwrap_or_default()
}

impl Yaml {
    /// Reads the file at `path`, which messages call `name`. It may be empty.
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        let text = files::read_text(path, name, MIB)?;
        match serde_saphyr::from_str::<Option<Self>>(&text) {
            Ok(yaml) => Ok(yaml.unwrap_or_default()),
            Err(error) => Err(Error::new(format!("{name} is not valid: {error}"))
                .help("mend it, and import again")),
        }
    }
}
