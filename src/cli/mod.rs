//! The command line: a short file for each command.

mod bless;
mod bundle;
mod compare;
mod completions;
mod console;
mod debug;
mod editor;
mod given_input;
mod help;
mod import;
mod init;
mod list;
mod listen;
mod new;
mod one_variant;
mod progress;
mod rerun;
mod run;
mod run_args;
mod selection;
mod session;
mod single_run;
mod start;
mod stress;
mod variant;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::{Result, units};
use crate::build::Cache;
use crate::process;
use crate::report::manual;
use console::Console;

/// A local judge for competitive programming
#[derive(Parser)]
#[command(name = "gavel", version, disable_help_subcommand = true, after_help = manual::contents())]
struct Cli {
    /// Start in this folder instead of the current one
    #[arg(
        short = 'C',
        global = true,
        value_name = "DIR",
        default_value = ".",
        hide_default_value = true,
        display_order = 100
    )]
    start: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a workspace that holds the make-a-square problem
    Init(init::Args),
    /// Add a problem, or a stub for a variant
    New(new::Args),
    /// List the problems, with their cases and variants
    List,
    /// Judge solutions on their problems' cases
    Run(run::Args),
    /// Check variants against each other on generated inputs, and shrink what fails
    Stress(stress::Args),
    /// Rank variants by time, memory and growth
    Compare(compare::Args),
    /// Open a variant in a debugger, on one case
    Debug(debug::Args),
    /// Print a variant as the one file to submit
    Bundle(bundle::Args),
    /// Write what an editor needs in order to understand every variant
    Editor,
    /// Make a problem from a statement, a folder of cases, an ICPC package or JSON
    Import(import::Args),
    /// Take problems from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Empty the build cache
    Clean,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print a command's flags, or a topic of the manual
    Help(help::Args),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == process::KEEPER_ARGUMENT) {
        return ExitCode::from(u8::from(process::keep().is_err()));
    }
    completions::answer_shell(|| help::with_topics_listed(Cli::command()));
    let Cli { start, command } = Cli::parse();
    process::catch_interrupts();
    let console = &Console::default();
    let done = match command {
        Command::Init(args) => init::init(&args, &start, console),
        Command::New(args) => new::new(&args, &start, console),
        Command::List => list::list(&start, console),
        Command::Run(args) => run::run(&args, &start, console),
        Command::Stress(args) => stress::stress(&args, &start, console),
        Command::Compare(args) => compare::compare(&args, &start, console),
        Command::Debug(args) => debug::debug(&args, &start, console),
        Command::Bundle(args) => bundle::bundle(&args, &start, console),
        Command::Editor => editor::editor(&start, console),
        Command::Import(args) => import::import(&args, &start, console),
        Command::Listen(args) => listen::listen(&args, &start, console),
        Command::Clean => clean(console),
        Command::Completions { shell } => completions::print_script(shell, console),
        Command::Help(args) => help::help(&args, Cli::command(), console),
    };
    console.report_if_error(None, done);
    ExitCode::from(console.status() as u8)
}

fn clean(console: &Console) -> Result<()> {
    let freed = Cache::open()?.clean()?;
    console.say(&format!("removed {} from {}", units::size(freed), Cache::location()?.display()));
    Ok(())
}
