//! The command line: a short file for each command.

mod bless;
mod compare;
mod console;
mod given_input;
mod help;
mod import;
mod init;
mod list;
mod listen;
mod new;
mod progress;
mod rerun;
mod run;
mod run_args;
mod selection;
mod session;
mod single_run;
mod start;
mod stress;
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
        Command::Import(args) => import::import(&args, &start, console),
        Command::Listen(args) => listen::listen(&args, &start, console),
        Command::Clean => clean(console),
        Command::Completions { shell } => completions(shell, console),
        Command::Help(args) => help::help(&args, Cli::command(), console),
    };
    console.report_if_error(None, done);
    ExitCode::from(console.status() as u8)
}

fn completions(shell: clap_complete::Shell, console: &Console) -> Result<()> {
    let mut gavel = help::with_topics_listed(Cli::command());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut gavel, "gavel", &mut script);
    console.print_raw(&String::from_utf8_lossy(&script));
    Ok(())
}

fn clean(console: &Console) -> Result<()> {
    let freed = Cache::open()?.clean()?;
    console.say(&format!("removed {} from {}", units::size(freed), Cache::location()?.display()));
    Ok(())
}
