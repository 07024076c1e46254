//! Sorts the user's flags by the step of a build that they are for.

use std::path::{Path, PathBuf};

use crate::base::units::MIB;
use crate::base::{Error, Result, files};

/// Files of flags can name each other.
const MOST_FLAG_FILES: usize = 32;

const FORCED_INCLUDES: [&str; 2] = ["-include", "-imacros"];
/// The linker's flags whose value can be the next word.
const LINK_WITH_VALUE: [&str; 7] = ["-Xlinker", "-l", "-L", "-T", "-u", "-z", "-framework"];
const LINK_PREFIXES: [&str; 7] = ["-l", "-L", "-T", "-Wl,", "-static", "-fuse-ld=", "--ld-path="];
const LINK_WORDS: [&str; 4] = ["-s", "-rdynamic", "-pie", "-no-pie"];

const SOURCE_EXTENSIONS: [&str; 8] = ["c", "cc", "cpp", "cxx", "c++", "C", "s", "S"];
const LIBRARY_EXTENSIONS: [&str; 4] = ["o", "a", "so", "dylib"];

#[derive(Debug, Clone, Default)]
pub struct Flags {
    /// For all code, gavel's too, since they can change the layout of the standard types.
    pub common: Vec<String>,
    /// For the user's code alone: the flags that put a header before it.
    pub forced_includes: Vec<String>,
    /// Further sources, each of which is built once for all variants.
    pub sources: Vec<String>,
    /// The linker's flags and libraries, in their order.
    pub link: Vec<String>,
    /// The `@files` that some of these came from.
    pub flag_files: Vec<PathBuf>,
}

impl Flags {
    pub fn add(&mut self, root: &Path, words: &[String]) -> Result<()> {
        let mut words = self.expand(root, words)?.into_iter();
        while let Some(word) = words.next() {
            if FORCED_INCLUDES.contains(&&*word) {
                self.forced_includes.push(word);
                self.forced_includes.extend(words.next());
            } else if LINK_WITH_VALUE.contains(&&*word) {
                self.link.push(word);
                self.link.extend(words.next());
            } else if is_for_linker(&word) {
                self.link.push(word);
            } else if is_file_with(&word, &SOURCE_EXTENSIONS) {
                self.sources.push(word);
            } else if FORCED_INCLUDES.iter().any(|flag| word.starts_with(flag)) {
                self.forced_includes.push(word);
            } else {
                self.common.push(word);
            }
        }
        Ok(())
    }

    /// Replaces each `@file` with the flags that it holds.
    fn expand(&mut self, root: &Path, words: &[String]) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        for word in words {
            let Some(name) = word.strip_prefix('@') else {
                expanded.push(word.clone());
                continue;
            };

            self.flag_files.push(name.into());
            if self.flag_files.len() > MOST_FLAG_FILES {
                let message = format!("`flags` lead to more than {MOST_FLAG_FILES} files of flags");
                return Err(Error::new(message).help(format!("see whether {name} names itself")));
            }

            let text = files::read_source(&root.join(name), name, MIB)?;
            let inner = shlex::split(&String::from_utf8_lossy(&text)).ok_or_else(|| {
                Error::new(format!("{name} has a quote that is not closed")).help("close it")
            })?;
            expanded.extend(self.expand(root, &inner)?);
        }
        Ok(expanded)
    }

    /// The headers that `forced_includes` name.
    pub fn forced_headers(&self) -> impl Iterator<Item = &str> {
        let values = self.forced_includes.iter().map(|word| {
            FORCED_INCLUDES.iter().find_map(|flag| word.strip_prefix(flag)).unwrap_or(word)
        });
        values.filter(|value| !value.is_empty())
    }

    /// The folders that `link` has the linker look in.
    pub fn library_folders(&self) -> Vec<&str> {
        let mut words =
            self.link.iter().flat_map(|word| word.split(',')).filter(|&word| word != "-Xlinker");
        let mut folders = Vec::new();
        while let Some(word) = words.next() {
            match word.strip_prefix("-L").or_else(|| word.strip_prefix("--library-path=")) {
                Some("") => folders.extend(words.next()),
                folder => folders.extend(folder),
            }
        }
        folders
    }

    /// Whether they name libraries or say how to link, beyond choosing the linker.
    pub fn directs_linker(&self) -> bool {
        let changes_nothing = |word: &str| matches!(word, "-s" | "-static" | "-lm" | "-lpthread");
        self.link.iter().any(|word| !is_choice_of_linker(word) && !changes_nothing(word))
    }

    /// A sanitizer sets itself up before the server would fork, and not all of that survives a fork.
    /// Under `-flto` the linker does not say which symbols are the user's.
    pub fn suit_fork_server(&self) -> bool {
        !self.has_sanitizer() && !self.common.iter().any(|word| word.starts_with("-flto"))
    }

    /// Whether they say which warnings to give. More of them might then be errors.
    pub fn choose_warnings(&self) -> bool {
        self.common.iter().any(|word| word == "-w" || word.starts_with("-W"))
    }

    pub fn has_sanitizer(&self) -> bool {
        self.common.iter().any(|word| word.starts_with("-fsanitize="))
    }

    pub fn chooses_linker(&self) -> bool {
        self.link.iter().any(|word| is_choice_of_linker(word))
    }
}

pub fn is_choice_of_linker(word: &str) -> bool {
    word.starts_with("-fuse-ld=") || word.starts_with("--ld-path=")
}

fn is_for_linker(word: &str) -> bool {
    LINK_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        || LINK_WORDS.contains(&word)
        || is_file_with(word, &LIBRARY_EXTENSIONS)
        || !word.starts_with('-') && word.contains(".so.")
}

fn is_file_with(word: &str, extensions: &[&str]) -> bool {
    let extension = word.rsplit_once('.').unwrap_or_default().1;
    !word.starts_with('-') && extensions.contains(&extension)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_goes_to_its_step_with_its_value() {
        let words = "-I lib -include a.cpp b.cpp -L x -Wl,-L,y libz.a -DA=b.c -l m -Xlinker -Lz";
        let words: Vec<String> = words.split(' ').map(str::to_owned).collect();
        let mut flags = Flags::default();
        flags.add(Path::new("/"), &words).unwrap();

        assert_eq!(flags.common, ["-I", "lib", "-DA=b.c"]);
        assert_eq!(flags.forced_headers().collect::<Vec<_>>(), ["a.cpp"]);
        assert_eq!(flags.sources, ["b.cpp"]);
        assert_eq!(flags.link.join(" "), "-L x -Wl,-L,y libz.a -l m -Xlinker -Lz");
        assert_eq!(flags.library_folders(), ["x", "y", "z"]);
    }
}
