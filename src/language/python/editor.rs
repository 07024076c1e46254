//! Settings for pyright, which give the files of function problems the site's names as built-in ones.

use std::collections::BTreeSet;

use serde_json::json;

use crate::language::{EditorFiles, Project};
use crate::workspace::generated::Configuration;

pub fn add(project: &Project, key: &str, files: &mut EditorFiles) {
    files.add("python/gavel_site.py", include_str!("site_names.py"));
    files.add("python/__builtins__.pyi", "from gavel_site import *\n");
    let site_names = [format!("{}/python", EditorFiles::FOLDER)];

    // The first environment that holds a file is the one that applies to it.
    let functions = project.files.iter().filter(|file| file.kind.is_call());
    let roots: BTreeSet<&str> = functions
        .filter_map(|file| match file.path.rsplit_once('/')? {
            (folder, _) if folder.starts_with("solutions/") => Some(folder),
            _ => (file.language == key).then_some(&*file.path),
        })
        .collect();
    let environments: Vec<_> =
        roots.iter().map(|root| json!({"root": root, "extraPaths": site_names})).collect();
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
