//! Compiles a variant under the name that its public class asks for, with any glue beside it.

use std::path::Path;

use super::jdk::{Jdk, OPENS_DESCRIPTORS};
use super::outline::{self, SourceFile};
use super::supplied::{self, IMPORTS};
use super::{KEY, glue};
use crate::build::cache::BuildFolders;
use crate::build::{BuildFailure, Builder, Built, Inputs, write};
use crate::language::{Profile, Program, Target, entry};
use crate::model::{Kind, Signature};

/// The class that the glue defines, and the name of its file.
const GLUE: &str = "GavelEntry";
/// A larger one takes too long to overflow.
const LARGEST_STACK: u64 = 1 << 30;

struct Build<'a> {
    builder: &'a Builder<'a>,
    jdk: &'a Jdk,
    target: Target<'a>,
    flags: Vec<String>,
    file: &'a SourceFile,
    /// The variant as it is compiled.
    source: String,
    /// What the site would supply for it.
    supplied: String,
    /// The class that calls it, or why it cannot be called.
    glue: Result<String, String>,
}

pub fn build(builder: &Builder, target: Target, text: &str) -> Built<Program> {
    let jdk = &Jdk::find(builder)?;
    let file = &outline::read(text);
    let build = Build::new(builder, jdk, target, file, text);

    let key = jdk.key.clone().with_all(&build.flags).with(&build.source).with(&build.supplied);
    let entry =
        builder.cached(&key.with(format!("{:?}", build.glue)), |folders| build.make(folders))?;
    let program = Program {
        includes: entry.includes,
        runtime: jdk.share(target.memory)?,
        ..Program::default()
    };

    let java = jdk.java(target.memory).args((target.profile == Profile::Checked).then_some("-ea"));
    // It pays no heed to `TMPDIR`.
    let java = java.args(builder.is_confined().then_some("-Djava.io.tmpdir=."));
    let stack = target.memory.min(LARGEST_STACK).to_string();
    if target.profile == Profile::Debug || !target.kind.is_call() {
        let class =
            if target.kind.is_call() { GLUE } else { file.main_class().unwrap_or_default() };
        let java = if target.profile == Profile::Debug {
            java.args([OPENS_DESCRIPTORS, "-Dgavel.debugging=true"])
        } else {
            java
        };
        let command = java.arg("-cp").arg(jdk.class_path(&entry.folder)).args([
            "gavel.Launcher",
            &stack,
            class,
        ]);
        return Ok(Program { command, ..program });
    }

    let worker = |flags: &[&str]| {
        let java = java.clone().args(flags).args([OPENS_DESCRIPTORS, "-cp"]).arg(&jdk.driver);
        java.args(["gavel.Worker", &stack]).arg(&entry.folder).args([&copy_name(file), target.path])
    };
    let without_jit = file.has_static_state.then(|| worker(&["-Xint", "-Dgavel.probing=true"]));
    Ok(Program { command: worker(&[]), is_resident: true, without_jit, ..program })
}

/// The name of the file that is compiled, by which stack traces and debuggers know it.
pub fn copy_name(file: &SourceFile) -> String {
    let class = file.public_type.as_deref().or(file.main_class());
    format!("{}.java", class.unwrap_or("Solution"))
}

impl<'a> Build<'a> {
    fn new(
        builder: &'a Builder,
        jdk: &'a Jdk,
        target: Target<'a>,
        file: &'a SourceFile,
        text: &str,
    ) -> Self {
        let mut source = file.without_package(text);
        let (supplied, glue) = match target.kind {
            Kind::Call(signature) => {
                source.insert_str(0, IMPORTS);
                (supplied::code(&signature.plan(), file), glue_for(file, signature))
            }
            Kind::Stdio | Kind::Interactive => {
                let lacks_main =
                    || "it has no class with a `public static void main(String[] args)`".to_owned();
                (String::new(), file.main_class().map(|_| String::new()).ok_or_else(lacks_main))
            }
        };
        Self {
            builder,
            jdk,
            target,
            flags: target.toolchain(builder, KEY).flags,
            file,
            source,
            supplied,
            glue,
        }
    }

    fn make(&self, folders: &BuildFolders) -> Built<Inputs> {
        // A flag may name a folder of sources that are compiled along with the variant.
        let mut inputs = Inputs::default();
        for path in self.flags.iter().flat_map(|flag| flag.split([':', '='])) {
            if !path.is_empty() && self.builder.root().join(path).exists() {
                inputs.add_tree(self.builder.root(), Path::new(path), usize::MAX);
            }
        }

        let reason = match self.compile(self.glue.as_deref().unwrap_or_default(), folders) {
            Ok(()) => match &self.glue {
                Ok(_) => return Ok(inputs),
                Err(reason) => reason.clone(),
            },
            // An error in the user's own code comes before one about how it is called.
            Err(BuildFailure::Rejected(message)) if message.contains(GLUE) => {
                self.compile("", folders)?;
                self.cannot_be_called(&message)
            }
            Err(failure) => {
                self.builder.note_failure(&inputs);
                return Err(failure);
            }
        };

        Err(BuildFailure::Rejected(match self.target.kind {
            Kind::Call(signature) => entry::mismatch(self.target.path, signature, &reason),
            Kind::Stdio | Kind::Interactive => {
                format!("{} cannot be started: {reason}", self.target.path)
            }
        }))
    }

    /// `message` is what the compiler said of the glue.
    fn cannot_be_called(&self, message: &str) -> String {
        let Kind::Call(signature) = self.target.kind else { return String::new() };
        let entry = match entry::find(&self.file.outline, signature, glue::CONVENTIONS) {
            Ok(entry) => entry,
            Err(reason) => return reason,
        };

        let error = message.lines().find_map(|line| line.split_once(": error: "));
        let why = error.map(|(_, error)| format!(": {error}")).unwrap_or_default();
        format!("{}, which cannot be called{why}", entry::declares(&entry, glue::describe))
    }

    fn compile(&self, glue: &str, folders: &BuildFolders) -> Built<()> {
        let copy = folders.work.join(copy_name(self.file));
        write(&copy, &self.source)?;
        let mut command =
            self.jdk.javac().args(["-XDstringConcat=inline", "-cp"]).arg(&self.jdk.driver);
        command = command.args(&self.flags).arg("-d").arg(&folders.out).arg(&copy);

        if self.target.kind.is_call() {
            let path = folders.work.join(GLUE).with_extension("java");
            write(&path, format!("{IMPORTS}\n{}{glue}", self.supplied))?;
            command = command.arg(path);
        }

        match self.builder.compile(command.in_folder(self.builder.root()), folders) {
            Err(BuildFailure::Rejected(message)) => {
                let message = message.replace(&*copy.to_string_lossy(), self.target.path);
                let message = message.replace(IMPORTS, "").replace(&" ".repeat(IMPORTS.len()), "");
                Err(BuildFailure::Rejected(message))
            }
            built => built.map(drop),
        }
    }
}

fn glue_for(file: &SourceFile, signature: &Signature) -> Result<String, String> {
    let entry = entry::find(&file.outline, signature, glue::CONVENTIONS)?;
    glue::code(&entry, &signature.plan()).ok_or_else(|| entry::declares(&entry, glue::describe))
}
