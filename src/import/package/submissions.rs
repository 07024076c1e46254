//! A package's submissions, which become variants.

use std::collections::BTreeMap;

use super::contents::{self, Package, Source};
use super::demands::Rules;
use super::included::Included;
use crate::base::Result;
use crate::import::case_files::ListedFile;
use crate::import::imported::Import;
use crate::workspace::names::is_passed_over;

const FOLDER: &str = "submissions";
const RULES_FILE: &str = "submissions.yaml";

/// What is left out of a submission, in the order of the warnings.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Omission {
    UnknownFolder,
    OtherLanguage,
    SeveralFiles,
    NeedsIncludedFiles,
    FinerDemands,
}

impl Omission {
    fn description(&self) -> &'static str {
        match self {
            Self::UnknownFolder => "files in submissions/ that are in no folder of a known verdict",
            Self::OtherLanguage => "submissions in other languages",
            Self::SeveralFiles => "submissions of several files",
            Self::NeedsIncludedFiles => "submissions that need included files",
            Self::FinerDemands => "what submissions.yaml demands beyond one list of verdicts, of",
        }
    }
}

pub fn read(package: &Package, included: &Included, import: &mut Import) -> Result<()> {
    let (rules_file, files): (Vec<_>, Vec<_>) =
        package.list(FOLDER, import)?.into_iter().partition(|file| file.name == RULES_FILE);
    let read =
        |file: &ListedFile| contents::read_yaml(&file.path, &format!("{FOLDER}/{RULES_FILE}"));
    let yaml = rules_file.first().map(read).transpose()?;
    let rules = yaml.as_ref().map(Rules::read).transpose()?.unwrap_or_default();

    let cases: Vec<String> = import.cases.iter().map(|case| case.name.clone()).collect();
    let cases = cases.iter().map(String::as_str).collect();
    let reader = Reader { package, included, rules, cases };

    let mut omissions: BTreeMap<Omission, Vec<String>> = BTreeMap::new();
    for files in files.chunk_by(|a, b| submission_of(a) == submission_of(b)) {
        if let Some(omission) = reader.take(files, import)? {
            omissions.entry(omission).or_default().push(submission_of(&files[0]).to_owned());
        }
    }

    for (omission, names) in omissions {
        import.warn_of_files(omission.description(), &names);
    }
    let paths: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    let unused = reader.rules.unused(&paths);
    import.warn_of_files("patterns in submissions.yaml that match no submission", &unused);
    Ok(())
}

/// The path of the file or the folder that is the submission.
fn submission_of(file: &ListedFile) -> &str {
    file.name.match_indices('/').nth(1).map_or(&file.name, |(at, _)| &file.name[..at])
}

struct Reader<'a> {
    package: &'a Package<'a>,
    included: &'a Included,
    rules: Rules<'a>,
    cases: Vec<&'a str>,
}

impl Reader<'_> {
    /// Adds the submission that has these `files` to the import, as far as that can be done.
    fn take(&self, files: &[ListedFile], import: &mut Import) -> Result<Option<Omission>> {
        let file = &files[0];
        let Some((folder, name)) = submission_of(file).split_once('/') else {
            return Ok(Some(Omission::UnknownFolder));
        };
        let expectation =
            self.rules.expectation(&file.name, &self.cases, self.package.is_legacy)?;
        let Some(expectation) = expectation else { return Ok(Some(Omission::UnknownFolder)) };
        if files.len() > 1 {
            return Ok(Some(Omission::SeveralFiles));
        }

        let Some(mut source) = self.package.source(file, self.rules.language(&file.name)?) else {
            return Ok(Some(Omission::OtherLanguage));
        };
        if !self.included.is_complete_for(&source) {
            return Ok(Some(Omission::NeedsIncludedFiles));
        }

        // A folder names the one file in it, but an added language may tie its name to its contents.
        if file.name != submission_of(file) && source.built_in.is_some() {
            source.stem = name.to_owned();
        }
        let name = free_name(&source, folder, import);
        if !expectation.verdicts.is_empty() {
            import.draft.expect.push((name.clone(), expectation.verdicts));
        }
        import.solutions.push((name, self.package.content(file)?));
        Ok(expectation.is_looser.then_some(Omission::FinerDemands))
    }
}

/// All variants share one folder, so a name that cannot stand there gets its old folder's in front.
fn free_name(source: &Source, folder: &str, import: &Import) -> String {
    let is_taken = |name: &str| import.solutions.iter().any(|(other, _)| other == name);
    let is_reserved = source.built_in.is_some_and(|it| it.reserved_stems.contains(&&*source.stem));

    let mut name = source.name();
    if is_reserved || is_passed_over(&name) || is_taken(&name) {
        name = format!("{}-{name}", folder.trim_start_matches('_'));
    }
    let numbered = (2..).map(|number| format!("{number}-{name}"));
    std::iter::once(name.clone()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
