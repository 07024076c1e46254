//! A compilation database, from which clangd learns the flags of each file and what precedes it.

use serde_json::{Value, json};

use super::compiler::Dialect;
use super::driver::ALL_HEADERS;
use super::flags::Flags;
use super::{outline, supplied};
use crate::language::{EditorFiles, Project, ProjectFile};
use crate::model::Kind;
use crate::workspace::generated::Configuration;

pub fn add(project: &Project, dialects: &[&Dialect], files: &mut EditorFiles) {
    files.add(&format!("cpp/{ALL_HEADERS}"), include_str!("standard.hpp"));

    let mut commands = Vec::new();
    for dialect in dialects {
        let users = &project.workspace.settings.toolchain(dialect.table).flags;
        // `run` explains flags that cannot be read.
        let mut flags = Flags::default();
        let _ = flags.add(&project.workspace.root, users);

        for file in project.files_in(dialect.table) {
            commands.push(command(project, dialect, &flags, file, files));
        }
    }
    files.add("compile_commands.json", format!("{:#}\n", Value::from(commands)));

    let text = format!("CompileFlags:\n  CompilationDatabase: {}\n", EditorFiles::FOLDER);
    let has_rival = ["compile_commands.json", "compile_flags.txt"]
        .iter()
        .any(|name| project.workspace.root.join(name).exists());
    files.configurations.push(Configuration { path: ".clangd", comment: "#", text, has_rival });
}

fn command(
    project: &Project,
    dialect: &Dialect,
    flags: &Flags,
    file: &ProjectFile,
    files: &mut EditorFiles,
) -> Value {
    let own = format!(
        "-x {} -std={} -DONLINE_JUDGE -idirafter {}/cpp",
        dialect.name,
        dialect.editors_standard,
        EditorFiles::FOLDER
    );
    let mut arguments = vec![dialect.compilers[1].to_owned()];
    arguments.extend(own.split(' ').map(str::to_owned));
    arguments.extend(flags.common.iter().chain(&flags.forced_includes).cloned());

    if let Kind::Call(signature) = &file.kind {
        let site = format!("#include <{ALL_HEADERS}>\nusing namespace std;\n");
        arguments.extend(["-include".to_owned(), files.add("cpp/site.hpp", site)]);

        let plan = signature.plan();
        let outline = outline::outline(&file.text);
        let mut code = supplied::hidden(&plan);
        let lacking =
            supplied::classes(&plan).into_iter().filter(|(name, _)| !outline.has_type(name));
        code.extend(lacking.map(|(_, definition)| definition));
        arguments.extend(["-include".to_owned(), files.add_shared("cpp", "hpp", code)]);
    }

    arguments.extend(["-c".to_owned(), file.path.clone()]);
    json!({"directory": project.workspace.root.to_string_lossy(), "file": file.path, "arguments": arguments})
}
