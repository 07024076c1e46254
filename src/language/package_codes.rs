//! The built-in languages as the ICPC problem package format knows them.

pub struct PackageLanguage {
    /// Its name in `submissions.yaml`, in `languages` and under `include/`.
    pub code: &'static str,
    /// The endings that gavel reads as this language too. A file that needs one gets the first.
    pub endings: &'static [&'static str],
    /// Those that it does not know, or takes for another language.
    pub foreign_endings: &'static [&'static str],
    /// The stems under which a file would hide a standard library from the files beside it.
    pub reserved_stems: &'static [&'static str],
}

/// The modules that contest programs load, themselves or through others.
const PYTHON_MODULES: &[&str] = &[
    "abc",
    "array",
    "bisect",
    "cmath",
    "collections",
    "copy",
    "dataclasses",
    "datetime",
    "decimal",
    "enum",
    "fractions",
    "functools",
    "graphlib",
    "hashlib",
    "heapq",
    "inspect",
    "json",
    "keyword",
    "math",
    "numbers",
    "numpy",
    "operator",
    "queue",
    "random",
    "re",
    "select",
    "statistics",
    "string",
    "struct",
    "threading",
    "token",
    "types",
    "typing",
];

const PYTHON: PackageLanguage = PackageLanguage {
    code: "python3",
    endings: &["py"],
    foreign_endings: &["py3"],
    reserved_stems: PYTHON_MODULES,
};

/// An ending stands for the first that has it.
pub static ALL: [PackageLanguage; 7] = [
    PackageLanguage { code: "c", endings: &["c"], foreign_endings: &[], reserved_stems: &[] },
    PackageLanguage {
        code: "cpp",
        endings: &["cpp", "cc", "cxx", "c++"],
        foreign_endings: &["C"],
        reserved_stems: &[],
    },
    PackageLanguage { code: "go", endings: &["go"], foreign_endings: &[], reserved_stems: &[] },
    PackageLanguage { code: "java", endings: &["java"], foreign_endings: &[], reserved_stems: &[] },
    PYTHON,
    PackageLanguage { code: "python3numpy", ..PYTHON },
    PackageLanguage { code: "rust", endings: &["rs"], foreign_endings: &[], reserved_stems: &[] },
];

pub fn by_code(code: &str) -> Option<&'static PackageLanguage> {
    ALL.iter().find(|language| language.code.eq_ignore_ascii_case(code))
}

/// Letter case counts only where it tells two languages apart.
pub fn by_ending(ending: &str) -> Option<&'static PackageLanguage> {
    let find = |ending: &str| {
        ALL.iter().find(|it| it.endings.contains(&ending) || it.foreign_endings.contains(&ending))
    };
    find(ending).or_else(|| find(&ending.to_ascii_lowercase()))
}
