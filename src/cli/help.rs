//! `gavel help`

use clap::Command;
use clap::builder::PossibleValuesParser;

use super::console::Console;
use crate::base::{Error, Result, text};
use crate::report::manual::{self, TOPICS};

#[derive(clap::Args)]
pub struct Args {
    /// A command, or a topic of the manual
    topic: Option<String>,
}

/// `gavel` is the whole command line's definition. A name that is both a command's and a topic's
/// gets the flags and then the page.
pub fn help(args: &Args, mut gavel: Command, console: &Console) -> Result<()> {
    gavel.build();
    let Some(name) = &args.topic else {
        console.print(&gavel.render_help().ansi().to_string());
        return Ok(());
    };

    let mut parts = Vec::new();
    parts.extend(
        gavel.find_subcommand_mut(name).map(|command| command.render_help().ansi().to_string()),
    );
    parts.extend(manual::topic(name).map(manual::Topic::render));
    if parts.is_empty() {
        let message = format!("there is no command or topic `{}`", text::clip(name, 60));
        return Err(Error::new(message).help(text::suggest(name, names(&gavel))));
    }

    console.print(&parts.join("\n"));
    Ok(())
}

/// `gavel`, with what `help` takes listed for a completion script to offer.
pub fn with_topics_listed(gavel: Command) -> Command {
    let names: Vec<String> = names(&gavel).into_iter().map(str::to_owned).collect();
    gavel.mut_subcommand("help", |help| {
        help.mut_arg("topic", |topic| topic.value_parser(PossibleValuesParser::new(names)))
    })
}

fn names(gavel: &Command) -> Vec<&str> {
    let topics = TOPICS.iter().map(|topic| topic.name);
    let mut names: Vec<&str> =
        topics.filter(|name| gavel.find_subcommand(name).is_none()).collect();
    names.extend(gavel.get_subcommands().map(Command::get_name));
    names
}
