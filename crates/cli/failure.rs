//! How a command ends when it cannot do its job, and the exit status of each way.

use std::io::{self, Write};
use std::process::ExitCode;

use subpy_message::{Message, msg};

use crate::terminal::{self, BAD, STRONG};

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// The input is at fault. Status 1.
    Input { message: Message, help: Option<Message> },
    /// The input is at fault, as this finished report says. Status 1.
    Rendered(String),
    /// The input is at fault, and the command has already said how. Status 1.
    Reported,
    /// The arguments make no sense together, in a way that clap cannot see. Status 2.
    Usage(Message),
    /// Nobody reads the output any more, which is no fault. Status 0.
    ClosedPipe,
}

impl Failure {
    /// The message may hold a user's text as it is.
    pub fn new(message: Message) -> Self {
        Self::Input { message, help: None }
    }

    /// Several failures as one. A bot that plays itself fails twice, which is said once.
    pub fn all(failures: impl Iterator<Item = Self>) -> Self {
        let mut texts: Vec<_> = failures.map(|failure| failure.text()).collect();
        texts.dedup();
        Self::Rendered(texts.join("\n"))
    }

    /// The failures of jobs that have all been tried, as one.
    pub fn unless_all_done(jobs: impl IntoIterator<Item = Result>) -> Result {
        let failures = jobs.into_iter().filter_map(Result::err);
        let mut failures =
            failures.filter(|failure| !matches!(failure, Self::ClosedPipe)).peekable();
        if failures.peek().is_none() { Ok(()) } else { Err(Self::all(failures)) }
    }

    /// Adds what to do about it, unless that is known already.
    pub fn help(self, help: Message) -> Self {
        match self {
            Self::Input { message, help: None } => Self::Input { message, help: Some(help) },
            other => other,
        }
    }

    /// What there is to say, with colour codes.
    pub fn text(&self) -> String {
        let error = |message| terminal::labelled(BAD, msg!("error"), message);
        match self {
            Self::Input { message, help: Some(help) } => {
                error(message) + &terminal::labelled(STRONG, msg!("help"), help)
            }
            Self::Input { message, help: None } | Self::Usage(message) => error(message),
            Self::Rendered(report) => format!("{}\n", report.trim_end()),
            Self::Reported | Self::ClosedPipe => String::new(),
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        // If stderr is gone too, the status is all that is left to give.
        let _ = terminal::stderr().write_all(self.text().as_bytes());
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Usage(_) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }
}

/// For writes to stdout and stderr. An error about a file names the file instead: see `files`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(msg!("cannot write the output: {error}")),
        }
    }
}
