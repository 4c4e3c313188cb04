use std::io::Write;

use subpy_message::msg;
use subpy_syntax::{Code, nearest};

use crate::failure::{Failure, Result};
use crate::markdown;
use crate::terminal::{self, STRONG};

/// Explain the code of an error or a warning, with a wrong and a right example
#[derive(clap::Args)]
pub struct Args {
    /// As in `error[missing-colon]`; leave it out to list all codes
    code: Option<String>,
}

pub fn run(args: Args) -> Result {
    let mut out = terminal::stdout();
    match args.code {
        Some(name) => write!(out, "{}", page(find(&name)?))?,
        None => {
            for code in Code::ALL {
                let summary = markdown::wrap(&code.explanation().summary(), "    ", "    ");
                write!(out, "{STRONG}{}{STRONG:#}\n{summary}", code.name())?;
            }
        }
    }
    Ok(out.flush()?)
}

pub fn page(code: Code) -> String {
    let (severity, text) = (code.severity().name(), code.explanation().markdown);
    markdown::render(&format!("# {severity}[{}]\n\n{text}", code.name()))
}

/// The code of this name, which may lack its `unsupported-`.
pub fn named(name: &str) -> Option<Code> {
    Code::from_name(name).or_else(|| Code::from_name(&format!("unsupported-{name}")))
}

/// Takes a code as people paste it, brackets and all.
fn find(given: &str) -> Result<Code> {
    let inner = given.rsplit('[').next().unwrap_or(given).trim_end_matches([']', ':']);
    let name = inner.to_lowercase().replace('_', "-");
    named(&name).ok_or_else(|| {
        let names = || Code::ALL.iter().map(|code| code.name());
        let near = nearest(&name, names()).or_else(|| names().find(|known| known.contains(&name)));
        Failure::new(msg!("there is no code `{given}`")).help(match near {
            Some(near) => msg!("did you mean `{near}`?"),
            None => msg!("`arena explain` lists them all"),
        })
    })
}
