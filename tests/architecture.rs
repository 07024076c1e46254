//! The code is laid out as docs/architecture.md says.

use std::fs;
use std::path::Path;

/// The modules in each row of the page's first table, from the top.
fn rows() -> Vec<Vec<&'static str>> {
    let page = include_str!("../docs/architecture.md");
    let table = page.split("\n\n").find(|block| block.starts_with("| Module")).unwrap();
    let modules = |row: &'static str| {
        let quoted = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        quoted.map(|name| name.trim_end_matches('/')).collect()
    };
    table.lines().skip(2).map(modules).collect()
}

/// Each file of a module, with its text up to its tests.
fn sources(module: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let is_code = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs")
    };
    let read = |path: std::path::PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (path.display().to_string(), code)
    };
    paths.filter(is_code).map(read).collect()
}

#[test]
fn every_module_is_in_the_table() {
    let modules = rows().concat();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // The fuzzer is a test, and reaches into every module.
        assert!(!path.is_dir() || name == "fuzz" || modules.contains(&name), "{name}");
    }
}

#[test]
fn a_module_imports_only_from_rows_below_its_own() {
    let rows = rows();
    for (at, row) in rows.iter().enumerate() {
        for module in row {
            let out_of_reach = rows[..=at].concat().into_iter().filter(|other| other != module);
            let sources = sources(module);
            for other in out_of_reach {
                for (path, code) in &sources {
                    assert!(!code.contains(&format!("crate::{other}")), "{path} uses {other}");
                }
            }
        }
    }
}

#[test]
fn only_the_language_module_names_a_language_but_for_the_rust_of_signatures() {
    for module in rows().concat().into_iter().filter(|&module| module != "language") {
        // The inputs that are hard for a library's hash table are known by that library's name.
        for (path, code) in
            sources(module).into_iter().filter(|(path, _)| !path.contains("/generate/worst/"))
        {
            let code = code.to_lowercase();
            for name in ["python", "c++", "cpp", "java", "rustc", "rustup", "cargo", "clang"] {
                assert!(!code.contains(name), "{path} names {name}");
            }
        }
    }
}
