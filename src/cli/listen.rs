//! `gavel listen`

use std::path::Path;
use std::time::Duration;

use super::console::Console;
use super::start::open_workspace;
use crate::base::Result;
use crate::import::http;
use crate::process;

/// How often to look for Ctrl-C while no request comes.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Args {
    /// One of the ports that the extension sends to; 0 takes any that is free
    #[arg(long, value_name = "N", default_value = "10043")]
    port: u16,
}

pub fn listen(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = open_workspace(start)?;
    let (port, deliveries) = http::listen(args.port)?;

    // A problem that has been acknowledged is written before Ctrl-C takes effect.
    process::defer_interrupts();
    console.note(&format!(
        "listening on localhost:{port}; click Competitive Companion on a problem or a contest. \
         Ctrl-C ends\n"
    ));

    loop {
        match deliveries.recv_timeout(POLL_INTERVAL) {
            Ok(Ok(imports)) => {
                for import in imports {
                    // With a console of its own, an error is printed even if it was seen before.
                    super::import::save(&workspace, import, None, &Console::default());
                }
            }
            Ok(Err(refusal)) => console.warn(&format!("refused a request: {}", refusal.message)),
            Err(_) if process::interrupted() => return Ok(()),
            Err(_) => {}
        }
    }
}
