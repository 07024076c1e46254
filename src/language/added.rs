//! A language that `gavel.toml` adds, by its commands.

use std::path::Path;

use super::{Program, Recipe, Target};
use crate::base::Result;
use crate::build::cache::Key;
use crate::build::{BuildFailure, Builder, Built, write};
use crate::process::Command;
use crate::workspace::settings::AddedLanguage;

impl Recipe for AddedLanguage {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        let name =
            self.source.as_deref().or(target.source.path.rsplit('/').next()).unwrap_or_default();
        let memory = (target.memory >> 20).to_string();
        let tool = |name: &str, key: &str| {
            builder.tool("the program", &[name], &format!("`{key}` under [language.{}]", self.name))
        };
        let command = |words: &[String], key: &str, folder: &Path| -> Result<Command> {
            let folder = folder.to_string_lossy();
            let values = [
                ("{source}", &*format!("{folder}/{name}")),
                ("{program}", &format!("{folder}/program")),
                ("{dir}", &folder),
                ("{stem}", name.rsplit_once('.').map_or(name, |(stem, _)| stem)),
                ("{memory_mb}", &memory),
            ];
            let words: Vec<String> = words.iter().map(|word| fill(word, &values)).collect();
            Ok(tool(&words[0], key)?.command().args(&words[1..]))
        };
        let compiler = self.build.first().map(|compiler| tool(compiler, "build")).transpose()?;
        let key =
            Key::new("added").with_all(compiler.map(|tool| tool.identity)).with_all(&self.build);
        let entry = builder.cached(&key.with(name).with(&memory).with(text), |site| {
            write(&site.out.join(name), text)?;
            if !self.build.is_empty() {
                let built = builder
                    .compile(command(&self.build, "build", &site.out)?.in_folder(&site.out), site);
                if let Err(BuildFailure::Rejected(message)) = built {
                    let copy = site.out.join(name).display().to_string();
                    return Err(BuildFailure::Rejected(
                        message.replace(&copy, &target.source.path),
                    ));
                }
                built?;
            }
            Ok(Vec::new())
        })?;
        Ok(command(&self.run, "run", &entry.folder)?.into())
    }
}

/// Replaces placeholders in one pass, so that a file's name is never taken for one.
fn fill(word: &str, values: &[(&str, &str)]) -> String {
    let piece = |piece: &str| {
        let filled = values
            .iter()
            .find_map(|(name, value)| Some(format!("{}{value}", piece.strip_suffix(name)?)));
        filled.unwrap_or_else(|| piece.to_owned())
    };
    word.split_inclusive('}').map(piece).collect()
}
