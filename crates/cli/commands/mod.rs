//! The subcommands. Each file has an `Args`, whose doc comment is its help, and a `run`.

mod check;
mod completions;
mod debug;
mod duel;
mod exec;
mod explain;
mod learn;
mod lsp;
mod maps;
mod new;
mod repl;
mod replay;
mod run;
mod syntax;
mod test;
mod tournament;
mod view;

use crate::failure::Result;

/// Declares the subcommands, in the order in which `--help` lists them.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> Result {
                match self {
                    $(Self::$variant(args) => $module::run(args),)*
                }
            }
        }
    };
}

commands! {
    Run => run,
    Duel => duel,
    Tournament => tournament,
    View => view,
    Debug => debug,
    Test => test,
    Replay => replay,
    Learn => learn,
    New => new,
    Check => check,
    Explain => explain,
    Syntax => syntax,
    Repl => repl,
    Exec => exec,
    Maps => maps,
    Lsp => lsp,
    Completions => completions,
}
