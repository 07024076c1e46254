//! A language that `gavel.toml` adds, by its commands.

use std::path::Path;

use super::{CrashSigns, Language, Program, Target};
use crate::base::Result;
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{BuildFailure, Builder, Built, Inputs, write};
use crate::process::Command;
use crate::workspace::settings::AddedLanguage;

/// Those of the common runtimes that no built-in language has: Node.js and Ruby.
pub const RUNTIME_SIGNS: [CrashSigns; 2] = [
    CrashSigns { uncaught_exception: Some("\n\nNode.js v"), ..CrashSigns::NONE },
    CrashSigns { uncaught_exception: Some("<main>'"), ..CrashSigns::NONE },
];

/// The common ones that have files of their own in `/etc`.
const RUNTIMES_WITH_SETTINGS: [&str; 4] = ["java", "mono", "perl", "php"];

impl Language for AddedLanguage {
    fn name(&self) -> &str {
        &self.name
    }

    fn key(&self) -> &str {
        &self.name
    }

    fn extensions(&self) -> Vec<&str> {
        vec![&self.extension]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        let own_name = target.path.rsplit('/').next().unwrap_or_default();
        let build = Build {
            language: self,
            builder,
            path: target.path,
            copy_name: self.source.as_deref().unwrap_or(own_name),
            memory_mb: (target.memory >> 20).to_string(),
        };

        let compiler = self.build.first().map(|name| build.tool(name, "build")).transpose()?;
        let key = Key::new("added")
            .with_all(compiler.map(|tool| tool.identity))
            .with_all(&self.build)
            .with(format!("{:?}", self.inputs))
            .with(build.copy_name)
            .with(&build.memory_mb)
            .with(text);
        let entry = builder.cached(&key, |folders| build.make(text, folders))?;

        Ok(build.command(&self.run, "run", &entry.folder)?.into())
    }
}

struct Build<'a> {
    language: &'a AddedLanguage,
    builder: &'a Builder<'a>,
    /// The user's file.
    path: &'a str,
    /// The name of the copy that is built.
    copy_name: &'a str,
    memory_mb: String,
}

impl Build<'_> {
    fn make(&self, text: &[u8], folders: &BuildFolders) -> Built<Inputs> {
        let copy = folders.out.join(self.copy_name);
        write(&copy, text)?;
        if self.language.build.is_empty() {
            return Ok(Inputs::default());
        }

        let command = self.command(&self.language.build, "build", &folders.out)?;
        let built = self.builder.compile(command.in_folder(&folders.out), folders);
        let inputs = self.inputs();
        match built {
            Ok(_) => Ok(inputs),
            Err(BuildFailure::Rejected(message)) => {
                self.builder.note_failure(&inputs);
                let message = message.replace(&copy.display().to_string(), self.path);
                Err(BuildFailure::Rejected(message))
            }
            Err(failure) => Err(failure),
        }
    }

    /// An unknown compiler cannot be asked what it has read, so only the user can say.
    fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        let Some(declared) = &self.language.inputs else {
            inputs.add_unknown();
            return inputs;
        };

        for path in declared {
            inputs.add_tree(self.builder.root(), path.as_ref(), usize::MAX);
        }
        inputs
    }

    /// `key` is the setting that names the tool.
    fn tool(&self, name: &str, key: &str) -> Result<Tool> {
        let setting = format!("`{key}` under [language.{}]", self.language.name);
        self.builder.tool("the program", &[name], &setting)
    }

    /// The command under `key`, with its placeholders filled in for a copy in `folder`.
    fn command(&self, words: &[String], key: &str, folder: &Path) -> Result<Command> {
        let folder = folder.to_string_lossy();
        let name = self.copy_name;
        let values = [
            ("{source}", &*format!("{folder}/{name}")),
            ("{program}", &format!("{folder}/program")),
            ("{dir}", &folder),
            ("{stem}", name.rsplit_once('.').map_or(name, |(stem, _)| stem)),
            ("{memory_mb}", &self.memory_mb),
        ];

        let words: Vec<String> = words.iter().map(|word| fill(word, &values)).collect();
        let inputs = self.language.inputs.iter().flatten();
        let named = self
            .builder
            .files_named_in(inputs.chain(&self.language.build).chain(&self.language.run));
        Ok(self
            .tool(&words[0], key)?
            .command()
            .args(&words[1..])
            .grant(named)
            .grant(self.builder.settings_of(&RUNTIMES_WITH_SETTINGS)))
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
