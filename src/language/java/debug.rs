//! Starts a variant under jdb, stopped at its entry.

use std::ffi::OsString;
use std::path::Path;

use super::build::copy_name;
use super::glue;
use super::jdk::Jdk;
use super::outline::{self, SourceFile};
use crate::base::{Error, Result, files};
use crate::language::{DebugRequest, Launch, entry};
use crate::model::Kind;
use crate::process::Command;

const SITE_CLASSES: [&str; 3] = ["ListNode", "TreeNode", "NestedInteger"];

pub fn launch(request: &DebugRequest) -> Result<Launch> {
    if request.builder.is_confined() {
        let error = Error::new(
            "jdb reaches its program over the network, which the sandbox does not allow",
        );
        return Err(error.help("debug without the sandbox, if you trust this variant"));
    }

    let file = outline::read(request.text);
    let mut program = request.program.command.clone().args(request.input);
    if !request.target.kind.is_call() {
        program.folder = request.input.and_then(Path::parent).map(Path::to_owned);
    }

    // jdb finds a source by the name that it was compiled under, and its first commands in its home.
    let folder = request.folder;
    files::replace(&folder.join(copy_name(&file)), request.text.as_bytes())?;
    let stops: String =
        entries(&file, request.target.kind).iter().map(|it| format!("stop in {it}\n")).collect();
    files::replace(&folder.join(".jdbrc"), format!("{stops}run\nmonitor locals\n").as_bytes())?;

    // jdb passes on only some sorts of option, but one of them can name a file of others.
    let options_end = program.argv.iter().position(|word| word == "-cp").unwrap_or(1);
    let options = program.argv[1..options_end].join("\n".as_ref());
    files::replace(&folder.join("options"), options.as_encoded_bytes())?;

    let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
    let debugger = Jdk::find(request.builder)?.debugger(request.builder).map(|jdb| {
        let jdb = Command { folder: program.folder.clone(), ..jdb.command() };
        let jdb = jdb
            .arg(joined("-J-Duser.home=", folder))
            .arg(joined("-XX:VMOptionsFile=", &folder.join("options")));
        let jdb = jdb.arg("-sourcepath").arg(folder).args(request.arguments);
        jdb.arg("-classpath").args(&program.argv[options_end + 1..])
    });
    Ok(Launch { program, debugger })
}

/// Each with the types of its parameters, which tell overloads apart.
fn entries(file: &SourceFile, kind: &Kind) -> Vec<String> {
    let Kind::Call(signature) = kind else {
        return Vec::from_iter(
            file.main_class().map(|class| format!("{class}.main(java.lang.String[])")),
        );
    };
    let Ok(entry) = entry::find(&file.outline, signature, glue::CONVENTIONS) else {
        return Vec::new();
    };
    let owner = entry.owner.unwrap_or_default();

    let qualified = |name: String| {
        let class = name.trim_end_matches(['[', ']']);
        if SITE_CLASSES.contains(&class) && !file.outline.has_type(class) {
            format!("gavel.site.{name}")
        } else {
            name
        }
    };
    let mut entries = Vec::new();
    for (method, own) in signature.called().all_methods().zip(&entry.functions) {
        let types = glue::parameter_types(method, own).unwrap_or_default();
        let types: Vec<String> = types.iter().map(|ty| qualified(ty.erased())).collect();
        let name = if own.name == owner { "<init>" } else { &own.name };
        entries.extend((!name.is_empty()).then(|| format!("{owner}.{name}({})", types.join(","))));
    }
    entries
}
