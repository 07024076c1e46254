//! The arguments of `gavel run`, which `--watch` narrows for each change.

use super::selection::Selection;
use super::session::{Jobs, SandboxFlag};
use crate::judge::Shard;

#[derive(clap::Args, Clone)]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// Only this case, by its whole name, its leading parts or its last part (repeatable)
    #[arg(short, long = "case", value_name = "CASE")]
    pub cases: Vec<String>,
    #[command(flatten)]
    pub jobs: Jobs,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Stop each variant at its own first failure
    #[arg(long)]
    pub lazy: bool,
    /// Print the tables alone
    #[arg(short, long, conflicts_with_all = ["show", "input"])]
    pub quiet: bool,
    /// Fill in missing answers from the reference
    #[arg(long)]
    pub bless: bool,
    /// Build with overflow checks, debug assertions and sanitizers
    #[arg(long)]
    pub checked: bool,
    #[command(flatten)]
    pub sandbox: SandboxFlag,
    /// Run this one input instead of the cases; - reads it from stdin
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["cases", "bless", "shard"])]
    pub input: Option<String>,
    /// Show the answers and prints of cases that pass too
    #[arg(long)]
    pub show: bool,
    /// Run each variant's cases in one process, as LeetCode does
    #[arg(long)]
    pub shared_process: bool,
    /// Judge again whenever a file is saved
    #[arg(long)]
    pub watch: bool,
    /// Run only part I of N of the cases
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<Shard>,
    #[arg(long, value_enum, default_value = "human")]
    pub format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
pub enum Format {
    Human,
    Json,
    Junit,
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    const ADVICE: &str = "write it like 2/5, with the first number from 1 up to the second";

    let (index, count) = text.split_once('/').ok_or(ADVICE)?;
    let index = index.trim().parse().map_err(|_| ADVICE)?;
    let count = count.trim().parse().map_err(|_| ADVICE)?;
    if (1..=count).contains(&index) { Ok(Shard { index, count }) } else { Err(ADVICE) }
}
