use std::io::{self, BufReader};

use arena_ide::Mode;
use arena_lsp::Ending;
use subpy_message::msg;

use crate::failure::{Failure, Result};

/// Serve errors, completion and hover to an editor, on stdin and stdout
#[derive(clap::Args)]
pub struct Args {
    /// Treat files as scripts, which have no `update` and no game
    #[arg(long)]
    script: bool,
    /// Some editors always pass this, and it is the only way that there is.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(args: Args) -> Result {
    let mode = if args.script { Mode::Script } else { Mode::Bot };
    match arena_lsp::serve(BufReader::new(io::stdin()), io::stdout().lock(), mode) {
        Ok(Ending::Orderly) => Ok(()),
        Ok(Ending::Abrupt) => Err(Failure::Reported),
        Err(error) => Err(Failure::new(msg!("the language server stopped: {error}")).help(msg!(
            "`arena lsp` is started by an editor; in a terminal, use `arena check FILE`"
        ))),
    }
}
