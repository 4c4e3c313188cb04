use std::io::Write;
use std::path::PathBuf;

use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::terminal::{self, STRONG, printable};
use crate::{editor_files, files};

const BOT: &str = include_str!("../templates/bot.py");

/// Write a bot to start from, and the files that tell editors about the game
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
    writeln!(out, "{}", msg!("Wrote {file}.", file = format!("{STRONG}{file}{STRONG:#}")))?;

    for path in editor_files::write_missing(bot.parent().unwrap_or(&bot))? {
        let file = printable(&path.to_string_lossy()).into_owned();
        writeln!(out, "{}", msg!("Wrote {file}, for your editor."))?;
    }
    writeln!(out, "{}", msg!("Play it with: arena run {argument} starter"))?;
    Ok(out.flush()?)
}
