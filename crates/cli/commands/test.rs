use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::terminal::{self, BAD, GOOD, WARNING, grouped, printable};
use crate::testing::snapshot::{Snapshot, tidy};
use crate::testing::{self, WHAT_A_TEST_IS, record};

/// Check that scripts and bots still do what their snapshots say
#[derive(clap::Args)]
#[command(after_help = format!("Tests are found by name: {WHAT_A_TEST_IS}"))]
pub struct Args {
    /// Tests, or folders to search for them
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// Accept what the tests do now as their snapshots
    #[arg(long)]
    update: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Passed,
    Updated,
    New,
    Changed,
    Failed,
}

impl Verdict {
    const ALL: [Self; 5] = [Self::Passed, Self::Updated, Self::New, Self::Changed, Self::Failed];

    fn word(self) -> String {
        let (style, word) = match self {
            Self::Passed => (GOOD, msg!("passed")),
            Self::Updated => (GOOD, msg!("updated")),
            Self::New => (WARNING, msg!("new")),
            Self::Changed => (BAD, msg!("changed")),
            Self::Failed => (BAD, msg!("failed")),
        };
        format!("{style}{word}{style:#}")
    }

    fn announce(self, out: &mut impl Write, test: &Path) -> Result<Self> {
        writeln!(out, "{}: {}", printable(&test.to_string_lossy()), self.word())?;
        Ok(self)
    }
}

pub fn run(args: Args) -> Result {
    let mut tests = BTreeSet::new();
    for path in &args.paths {
        let found = testing::find(path)?;
        if found.is_empty() {
            let message = msg!("there are no tests in {path}", path = path.display());
            return Err(Failure::new(message).help(WHAT_A_TEST_IS));
        }
        tests.extend(found);
    }
    let mut out = terminal::stdout();
    let mut verdicts = Vec::new();
    for test in &tests {
        verdicts.push(check(&mut out, test, args.update).or_else(|failure| {
            Verdict::Failed.announce(&mut out, test)?;
            out.flush()?;
            writeln!(terminal::stderr(), "{}", failure.text())?;
            Result::<_>::Ok(Verdict::Failed)
        })?);
        out.flush()?;
    }

    let tally = Verdict::ALL.into_iter().filter_map(|verdict| {
        let number = verdicts.iter().filter(|&&other| other == verdict).count();
        (number > 0).then(|| format!("{number} {}", verdict.word()))
    });
    let tally = tally.collect::<Vec<_>>().join(", ");
    let all = grouped(tests.len() as u64);
    writeln!(out, "\n{}", msg!(tests.len() => "{all} test: {tally}", "{all} tests: {tally}"))?;
    let unaccepted = verdicts.iter().any(|v| matches!(v, Verdict::New | Verdict::Changed));
    if unaccepted {
        writeln!(out, "{}", msg!("If the lines with + are right, run this again with --update."))?;
    }
    out.flush()?;
    if unaccepted || verdicts.contains(&Verdict::Failed) { Err(Failure::Reported) } else { Ok(()) }
}

fn check(out: &mut impl Write, test: &Path, update: bool) -> Result<Verdict> {
    let (snapshot, record) = (Snapshot::of(test)?, tidy(&record::of(test)?));
    let verdict = match &snapshot.stored {
        Some(stored) if *stored == record => return Verdict::Passed.announce(out, test),
        _ if update => snapshot.store(&record).map(|()| Verdict::Updated)?,
        Some(_) => Verdict::Changed,
        None => Verdict::New,
    };
    verdict.announce(out, test)?;
    if let (Some(frame), Verdict::Changed) = (snapshot.write_diff(out, &record)?, verdict) {
        let command = format!("arena view {} --frame {frame}", terminal::shell_word(test));
        writeln!(out, "  {}", msg!("To look: {command}"))?;
    }
    Ok(verdict)
}
