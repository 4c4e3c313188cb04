use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::PathBuf;

use subpy::{Host, Machine, Settings};

use crate::failure::{Failure, Result};
use crate::{allocator, files, scripts, terminal};

/// Run a Sub-Python script, with no game around it
#[derive(clap::Args)]
pub struct Args {
    /// The script
    file: PathBuf,
    /// The most fuel that it may use
    #[arg(long, value_name = "N", default_value_t = 10_000_000_000)]
    fuel: u64,
    /// The most data that it may hold
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=16_384))]
    memory: u64,
    /// Afterwards, say on stderr how much fuel it used
    #[arg(long)]
    show_fuel: bool,
}

pub struct Console {
    out: BufWriter<Stdout>,
    is_terminal: bool,
    failure: Option<io::Error>,
}

impl Console {
    pub fn new() -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        Self { is_terminal: io::stdout().is_terminal(), out, failure: None }
    }

    /// Writes what is still held back, or gives the error that stopped a `print`.
    pub fn finish(&mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if !self.is_terminal {
            return self.out.write_all(text.as_bytes());
        }
        let lines: Vec<_> = text.split('\n').map(terminal::printable).collect();
        self.out.write_all(lines.join("\n").as_bytes())?;
        self.out.flush()
    }
}

impl Host for Console {
    fn print(&mut self, text: &str) -> bool {
        self.failure = self.write(text).err();
        self.failure.is_none()
    }
}

pub fn run(args: Args) -> Result {
    let source = files::read_source(&args.file)?;
    let (name, program) = scripts::compile(&args.file, &source)?;
    allocator::suit_to(args.memory << 20);
    let mut machine = Machine::new(
        &program,
        Settings { memory: args.memory << 20, ..Settings::default() },
        Console::new(),
    );
    let ending = machine.run(args.fuel);
    machine.host_mut::<Console>().finish()?;
    if args.show_fuel {
        writeln!(
            terminal::stderr(),
            "{}",
            subpy::msg!("fuel used: {fuel}", fuel = machine.fuel_used())
        )?;
    }
    // The process is about to end, so freeing a large heap piece by piece would be wasted time.
    std::mem::forget(machine);
    ending.map_err(|error| Failure::Rendered(error.render(&name, terminal::stderr_has_color())))
}
