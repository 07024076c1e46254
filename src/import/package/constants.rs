//! A package's `constants`, which take the place of `{{name}}` and `{{name.variant}}` in its programs.

use std::collections::HashMap;

use super::yaml::Yaml;
use crate::base::Result;

/// The values, by what stands between the braces.
#[derive(Default)]
pub struct Constants(HashMap<Vec<u8>, String>);

impl Constants {
    pub fn read(constants: &Yaml) -> Result<Self> {
        let mut values = HashMap::new();
        for (name, constant) in constants.entries()? {
            let variants =
                if constant.is_map() { constant.entries()? } else { vec![("value", constant)] };
            for (variant, value) in variants {
                values.insert(format!("{name}.{variant}").into(), value.text()?.to_owned());
                if variant == "value" {
                    values.insert(name.into(), value.text()?.to_owned());
                }
            }
        }
        Ok(Self(values))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Other text in double braces stays, as the `{{1}}` of an initialiser must.
    pub fn apply(&self, mut text: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(text.len());
        while let Some((&first, after_first)) = text.split_first() {
            if let Some((value, rest)) = self.at_start_of(text) {
                out.extend(value.bytes());
                text = rest;
            } else {
                out.push(first);
                text = after_first;
            }
        }
        out
    }

    /// The value of the constant that `text` starts with, and what follows it.
    fn at_start_of<'a>(&self, text: &'a [u8]) -> Option<(&str, &'a [u8])> {
        let inside = text.strip_prefix(b"{{")?;
        let length = inside.iter().position(|byte| b"{}\n".contains(byte))?;
        let (name, rest) = inside.split_at(length);
        Some((self.0.get(name)?, rest.strip_prefix(b"}}")?))
    }
}
