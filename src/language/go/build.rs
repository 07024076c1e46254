//! Builds a variant as the `main` package of a module of its own.

use super::imports::{self, GODS};
use super::outline::{self, SourceFile};
use super::toolchain::{GoCommand, MODULE, RELEASE_FLAGS};
use super::{KEY, glue, supplied};
use crate::base::Error;
use crate::build::cache::BuildFolders;
use crate::build::{BuildFailure, Builder, Built, Inputs, write};
use crate::language::{Profile, Program, Target, entry};
use crate::model::{Kind, Signature};
use crate::process::{self, Command};

const PROGRAM: &str = "program";
/// The file of all that gavel adds, under which the compiler reports errors in that.
const GLUE: &str = "gavel_glue.go";
/// What the compiler says of a package that it cannot find.
const NO_PACKAGE: [&str; 2] = ["no required module provides", "module lookup disabled"];

struct Build<'a> {
    builder: &'a Builder<'a>,
    go: &'a GoCommand,
    target: Target<'a>,
    flags: Vec<String>,
    text: &'a str,
    file: &'a SourceFile,
    /// What the site would supply for a function.
    supplied: String,
    /// The code that calls it, or why it cannot be called.
    glue: Result<String, String>,
}

pub fn build(builder: &Builder, target: Target, text: &str) -> Built<Program> {
    let go = &GoCommand::find(builder)?;
    let text = &outline::without_build_constraints(text);
    let file = &outline::read(text);
    let (supplied, glue) = match target.kind {
        Kind::Call(signature) => {
            (supplied::code(&signature.plan(), file), glue_for(file, signature, target.profile))
        }
        Kind::Stdio | Kind::Interactive => (String::new(), Ok(String::new())),
    };
    let flags = target.toolchain(builder, KEY).flags;
    let build = Build { builder, go, target, flags, text, file, supplied, glue };

    let key = go
        .key
        .clone()
        .with_all(&build.flags)
        .with(build.line_directive())
        .with(text)
        .with(&build.supplied);
    let key = key.with(format!("{:?} {:?}", build.glue, imports::implied(file)));
    let entry = builder.cached(&key, |folders| build.make(folders))?;

    let program = entry.folder.join(PROGRAM);
    let is_served = target.kind.is_call() && !build.is_debugged();
    // Only what is resident shows whether it has kept to its memory.
    let is_resident = is_served && imports::is_stateless(file) && !process::is_portable();
    let command = match is_served && !is_resident {
        true => Command::new(&go.starter).arg(program),
        false => Command::new(program),
    };

    // Garbage is collected before it counts against the limit. Idle cores would join in, at the solution's cost.
    let command = command
        .env(format!("GOMEMLIMIT={}", target.memory / 8 * 7))
        .env("GOMAXPROCS=1")
        .env("GOGC=100");
    Ok(Program { includes: entry.includes, is_resident, ..command.into() })
}

fn glue_for(file: &SourceFile, signature: &Signature, profile: Profile) -> Result<String, String> {
    let closures = file.closures_over(&signature.plan().hidden_in(None));
    let entry =
        entry::find(closures.as_ref().unwrap_or(&file.outline), signature, glue::CONVENTIONS)?;
    let start = if profile == Profile::Debug { "AnswerFile" } else { "Serve" };
    glue::code(&entry, &signature.plan(), start)
        .ok_or_else(|| entry::declares(&entry, glue::describe))
}

impl Build<'_> {
    fn is_debugged(&self) -> bool {
        self.target.profile == Profile::Debug
    }

    /// Has errors, stack traces and debuggers name the user's own file.
    fn line_directive(&self) -> String {
        let path = match self.is_debugged() {
            true => self.builder.root().join(self.target.path).display().to_string(),
            false => self.target.path.to_owned(),
        };
        format!("//line {}:1:1\n", path.replace(char::is_control, "?"))
    }

    fn make(&self, folders: &BuildFolders) -> Built<Inputs> {
        let mut inputs = Inputs::default();
        let Kind::Call(signature) = self.target.kind else {
            if !self.file.is_main_package() {
                let path = self.target.path;
                let reason = format!("{path} is a program, so it must start with `package main`");
                return Err(BuildFailure::Rejected(reason));
            }

            let redirect = if self.is_debugged() {
                format!("import _ \"{MODULE}/redirect\"\n")
            } else {
                String::new()
            };
            self.compile(&(self.line_directive() + self.text), &redirect, folders, &mut inputs)?;
            return Ok(inputs);
        };

        let called = self.glue.as_deref().unwrap_or("func main() {}\n");
        let reason = match (self.compile_function(called, folders, &mut inputs), &self.glue) {
            (Ok(()), Ok(_)) => return Ok(inputs),
            (Ok(()), Err(reason)) => reason.clone(),
            // An error in the user's own code comes before one about how it is called.
            (Err(BuildFailure::Rejected(message)), _) if message.contains(GLUE) => {
                self.compile_function("func main() {}\n", folders, &mut inputs)?;
                let found = entry::find(&self.file.outline, signature, glue::CONVENTIONS);
                found.map_or_else(|reason| reason, |entry| entry::declares(&entry, glue::describe))
            }
            (Err(failure), _) => return Err(failure),
        };
        Err(BuildFailure::Rejected(entry::mismatch(self.target.path, signature, &reason)))
    }

    fn compile_function(
        &self,
        called: &str,
        folders: &BuildFolders,
        inputs: &mut Inputs,
    ) -> Built<()> {
        let glue = format!("import \"{MODULE}/gavel\"\nvar _ gavel.Any\n{}{called}", self.supplied);
        let mut implied = imports::implied(self.file);
        loop {
            let imports: String =
                implied.iter().map(|path| format!("import \"{path}\"\n")).collect();
            let source = format!(
                "package main\n{imports}{}{}",
                self.line_directive(),
                self.file.as_part(self.text)
            );
            let built = self.compile(&source, &glue, folders, inputs);

            let Err(BuildFailure::Rejected(message)) = &built else { return built };
            let count = implied.len();
            implied.retain(|path| !imports::is_refuted(path, message));
            if implied.len() == count {
                return built;
            }
        }
    }

    fn compile(
        &self,
        source: &str,
        glue: &str,
        folders: &BuildFolders,
        inputs: &mut Inputs,
    ) -> Built<()> {
        let module = &self.go.write_module(folders)?;
        write(&module.join("variant.go"), source)?;
        write(&module.join(GLUE), format!("package main\n{glue}"))?;

        let alone = self.run_compiler(self.go.build(module, None), folders);
        let Err(BuildFailure::Rejected(message)) = &alone else { return alone };
        if !NO_PACKAGE.iter().chain(&["is not in std"]).any(|sign| message.contains(sign)) {
            return alone;
        }

        // Go's own cache keeps this quick, and knows what has gone into it.
        inputs.add_unknown();
        let root = self.builder.root();
        let built = match root.join("go.mod").is_file()
            && (!self.target.is_submitted || message.contains(GODS))
        {
            true => self.run_compiler(
                self.go.build(module, Some(&self.go.join_modules(module, root)?)),
                folders,
            ),
            false => alone,
        };
        match built {
            Err(BuildFailure::Rejected(message))
                if message.contains(GODS) && NO_PACKAGE.iter().any(|it| message.contains(it)) =>
            {
                let help = format!(
                    "in the workspace's folder, run `go mod init solutions` and `go get {GODS}`"
                );
                Err(Error::new(format!("{} uses {GODS}, which the site has", self.target.path))
                    .help(help)
                    .into())
            }
            built => built,
        }
    }

    fn run_compiler(&self, go_build: Command, folders: &BuildFolders) -> Built<()> {
        let own: &[&str] = if self.is_debugged() { &["-gcflags=-N -l"] } else { &RELEASE_FLAGS };
        let command =
            self.go.with_cache(self.builder, go_build, folders)?.args(own).args(&self.flags);
        match self.builder.compile(command.arg("-o").arg(folders.out.join(PROGRAM)), folders) {
            Err(BuildFailure::Rejected(message)) => {
                let lines =
                    message.lines().filter(|line| !line.starts_with(&format!("# {MODULE}")));
                let lines: Vec<&str> = lines.map(|line| line.trim_start_matches("./")).collect();
                Err(BuildFailure::Rejected(lines.join("\n")))
            }
            built => built.map(drop),
        }
    }
}
