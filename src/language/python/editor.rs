//! Settings for pyright, which give the files of function problems the site's names as built-in ones.

use std::collections::BTreeMap;

use serde_json::json;

use super::supplied;
use crate::language::{EditorFiles, Project};
use crate::model::{Kind, Signature};
use crate::workspace::generated::Configuration;

pub fn add(project: &Project, key: &str, files: &mut EditorFiles) {
    files.add("python/gavel_site.py", include_str!("site_names.py"));

    // The first environment that holds a file is the one that applies to it.
    let mut roots = BTreeMap::new();
    for file in &project.files {
        let Kind::Call(signature) = &file.kind else { continue };
        match file.path.rsplit_once('/') {
            Some((folder, _)) if folder.starts_with("solutions/") => {
                roots.insert(folder, signature)
            }
            _ if file.language == key => roots.insert(&file.path, signature),
            _ => None,
        };
    }

    let environment = |(root, signature): (&str, &Signature)| {
        let builtins =
            format!("from gavel_site import *\n{}", supplied::declarations(&signature.plan()));
        let folder = format!("python/{}", EditorFiles::name_for(&builtins));
        files.add(&format!("{folder}/__builtins__.pyi"), builtins);

        let paths = [&folder, "python"].map(|path| format!("{}/{path}", EditorFiles::FOLDER));
        json!({"root": root, "extraPaths": paths})
    };
    let environments: Vec<_> = roots.into_iter().map(environment).collect();
    let settings =
        json!({"include": ["solutions", "cases"], "executionEnvironments": environments});

    let own_project = std::fs::read_to_string(project.workspace.root.join("pyproject.toml"));
    files.configurations.push(Configuration {
        path: "pyrightconfig.json",
        comment: "//",
        text: format!("{settings:#}\n"),
        has_rival: own_project.is_ok_and(|text| text.contains("pyright]")),
    });
}
