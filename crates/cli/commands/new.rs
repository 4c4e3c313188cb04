use std::io::Write;
use std::path::PathBuf;

use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::files;
use crate::terminal::{self, STRONG, printable};

const BOT: &str = include_str!("../templates/bot.py");

/// Write a bot to start from, and a stub that lets editors complete `state.`
#[derive(clap::Args)]
pub struct Args {
    /// The bot's name, or the path of its file
    name: PathBuf,
}

pub fn run(args: Args) -> Result {
    let is_python = args.name.extension().is_some_and(|extension| extension == "py");
    let bot = if is_python { args.name } else { args.name.with_added_extension("py") };
    if bot.file_name().is_none_or(|name| name.eq_ignore_ascii_case("arena.py")) {
        let failure = Failure::new(msg!("a bot cannot be called {name}", name = bot.display()));
        return Err(failure.help(msg!("choose a name of your own, as in `arena new mybot`")));
    }
    let file = printable(&bot.to_string_lossy()).into_owned();
    let argument = terminal::shell_word(&bot);
    files::create(&bot, BOT.replace("FILE", &argument).as_bytes())?;
    let mut out = terminal::stdout();
    writeln!(out, "Wrote {STRONG}{file}{STRONG:#}.")?;

    let stub_path = bot.with_file_name("arena.pyi");
    if !stub_path.exists() {
        files::create(&stub_path, arena_bot::LIBRARY.stub().as_bytes())?;
        writeln!(out, "Wrote {}, for your editor.", printable(&stub_path.to_string_lossy()))?;
    }
    writeln!(out, "Play it with: arena run {argument} starter")?;
    Ok(out.flush()?)
}
