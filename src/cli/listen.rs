//! `gavel listen`

use std::path::Path;
use std::time::Duration;

use super::console::Console;
use crate::base::Result;
use crate::import::http;
use crate::process;

#[derive(clap::Args)]
pub struct Args {
    /// One of the ports that the extension sends to; 0 takes any that is free
    #[arg(long, value_name = "N", default_value = "10043")]
    port: u16,
}

pub fn listen(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = super::open(start)?;
    let (port, deliveries) = http::listen(args.port)?;
    // A problem that has been acknowledged is written before Ctrl-C takes effect.
    process::defer_interrupts();
    console.note(&format!(
        "listening on localhost:{port}; click Competitive Companion on a problem or a contest. \
         Ctrl-C ends\n"
    ));
    loop {
        match deliveries.recv_timeout(Duration::from_millis(50)) {
            Ok(Ok(imports)) => imports.into_iter().for_each(|import| {
                super::import::keep(&workspace, import, None, &Console::default())
            }),
            Ok(Err(refusal)) => console.warn(&format!("refused a request: {}", refusal.message)),
            Err(_) if process::interrupted() => return Ok(()),
            Err(_) => {}
        }
    }
}
