use arena_ide::Mode;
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
    arena_lsp::serve_stdio(mode).map_err(|error| {
        Failure::new(msg!("the language server stopped: {error}")).help(msg!(
            "`arena lsp` is started by an editor; in a terminal, use `arena check FILE`"
        ))
    })
}
