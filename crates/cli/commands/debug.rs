use std::io::{self, Write};

use arena_bot::{Match, Turn};
use arena_debug::{
    Binding, Call, Detail, Step, StepKind, describe_action, follow_call, play_until,
};
use arena_engine::Side;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde_json::json;
use subpy_message::{Message, msg};

use crate::bots::BotFile;
use crate::failure::{Failure, Result};
use crate::listing::Listing;
use crate::pairing::{Pairing, Ready};
use crate::terminal::{self, FAINT, GOOD, SIDES, STRONG, WARNING, grouped, printable};
use crate::viewing::profile;

/// Show each line that a bot ran in one frame, with its values and fuel
#[derive(clap::Args)]
pub struct Args {
    /// The frame, counted from 0
    #[arg(long, value_name = "N")]
    frame: u32,
    /// Whose call to show
    #[arg(long, default_value = "a", ignore_case = true, value_parser = side())]
    side: Side,
    /// The first step to show, in a long call
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    from: u64,
    /// The most steps to show
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000))]
    steps: u64,
    /// Print the call as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pairing: Pairing,
}

/// Deeper calls are set in no further.
const MOST_INDENTS: usize = 12;

fn side() -> impl TypedValueParser<Value = Side> {
    let side = |key: String| if key.eq_ignore_ascii_case("a") { Side::A } else { Side::B };
    PossibleValuesParser::new(Side::BOTH.map(Side::key)).map(side)
}

pub fn run(args: Args) -> Result {
    let Ready { files, mut game, .. } = args.pairing.start(true)?;
    let (side, frame, file) = (args.side, args.frame, &files[args.side]);
    if !play_until(&mut game, frame) {
        let last = game.world().frame().saturating_sub(1);
        return Err(Failure::new(msg!("this match has no frame {frame}"))
            .help(msg!("its frames are 0 to {last}")));
    }
    let seen = describe_state(&game, side);
    let window = args.from - 1..(args.from - 1).saturating_add(args.steps);
    let call = follow_call(&mut game, side, window, Detail::Changes);
    let turn = game.turn(side);
    if args.json {
        let (action, prints, fault) = (describe_action(turn.action), turn.prints, turn.fault);
        return terminal::print_json(&json!({
            "frame": frame, "side": side, "call": call, "action": action,
            "log": prints, "fault": fault,
        }));
    }

    let mut out = terminal::stdout();
    let (style, label) = (SIDES[side], printable(&file.label));
    let bot = format!("{style}{label} ({}){style:#}", side.letter());
    writeln!(out, "{}\n{seen}", msg!("{bot} in frame {frame}"))?;
    write_variables(&mut out, "global", &call.globals, call.globals_omitted)?;
    for scope in &call.stack {
        write_variables(&mut out, &format!("{}():", scope.function), &scope.values, scope.omitted)?;
    }
    write_steps(&mut out, &call, file)?;
    write_ending(&mut out, &turn, args.pairing.options.fuel, file)?;
    Ok(out.flush()?)
}

fn describe_state(game: &Match, side: Side) -> String {
    let tanks = game.world().tanks();
    let lines = [("me", side), ("enemy", side.other())].map(|(who, side)| {
        let (tank, (x, y)) = (&tanks[side], tanks[side].position.to_f64());
        let (angle, hp, reload) = (tank.angle.degrees(), tank.hp, tank.reload);
        format!(
            "{FAINT}{who:6}{FAINT:#} x={x:.3} y={y:.3} angle={angle:.1} hp={hp} reload={reload}"
        )
    });
    lines.join("\n")
}

fn write_variables(
    out: &mut impl Write,
    scope: &str,
    values: &[Binding],
    omitted: usize,
) -> io::Result<()> {
    for (name, value) in values {
        writeln!(out, "{FAINT}{scope}{FAINT:#} {name} = {}", printable(value))?;
    }
    if omitted > 0 {
        let rest = msg!(omitted => "and {omitted} more variable", "and {omitted} more variables");
        writeln!(out, "{FAINT}{scope} {rest}{FAINT:#}")?;
    }
    Ok(())
}

fn write_steps(out: &mut impl Write, call: &Call, file: &BotFile) -> io::Result<()> {
    let listing = Listing::new(&file.code);
    writeln!(out, "\n{FAINT}{:>6} {:>5}{FAINT:#}", msg!("fuel"), msg!("line"))?;
    let mut shown_file = None;
    for step in &call.steps {
        let path = step.file.as_deref();
        if std::mem::replace(&mut shown_file, path) != path {
            let name = file.code.name(file.file(path), &file.label);
            writeln!(out, "{:14}{STRONG}{}{STRONG:#}", "", printable(&name))?;
        }
        write_step(out, step, &listing)?;
    }
    let shown = call.steps.len() as u64;
    if shown < call.total {
        let steps =
            msg!(call.total => "{total} step", "{total} steps", total = grouped(call.total));
        let next = call.from.saturating_add(shown + 1);
        let shown = grouped(shown);
        let sentence = match next <= call.total {
            true => msg!(
                "{WARNING}That is {shown} of {steps}{WARNING:#}; --from {next} goes on. All of \
                 them, by line:"
            ),
            false => msg!("{WARNING}That is {shown} of {steps}{WARNING:#}. All of them, by line:"),
        };
        writeln!(out, "\n{sentence}")?;
        profile::write(out, file, call.lines.clone())?;
    }
    Ok(())
}

fn write_step(out: &mut impl Write, step: &Step, listing: &Listing) -> io::Result<()> {
    let Step { fuel, line, function, .. } = step;
    let source = listing.line(step.file.as_deref(), *line);
    let margin = &source[..source.len() - source.trim_start().len()];
    let text = match (step.kind, &step.returned) {
        (StepKind::Return, Some(value)) => {
            format!("{margin}<- {}", msg!("{function}() gave {value}", value = printable(value)))
        }
        (StepKind::Return, None) => format!("{margin}<- {}", msg!("{function}() failed")),
        _ => source.clone(),
    };
    let indent = "| ".repeat(step.depth.saturating_sub(1).min(MOST_INDENTS));
    writeln!(out, "{FAINT}{fuel:6} {line:5}  {indent}{FAINT:#}{text}")?;
    for (name, value) in &step.values {
        let value = printable(value);
        writeln!(
            out,
            "{FAINT}{:14}{indent}{FAINT:#}{margin}  {GOOD}# {name} = {value}{GOOD:#}",
            ""
        )?;
    }
    Ok(())
}

fn write_ending(out: &mut impl Write, turn: &Turn, limit: u64, file: &BotFile) -> io::Result<()> {
    let heading = |word: Message| format!("{STRONG}{word:7}{STRONG:#}");
    writeln!(out)?;
    for line in turn.prints.iter() {
        writeln!(out, "{} {}", heading(msg!("printed")), printable(&line.text))?;
    }
    let fuel = msg!("{used} of {limit}", used = grouped(turn.fuel), limit = grouped(limit));
    writeln!(out, "{} {fuel}", heading(msg!("fuel")))?;
    writeln!(out, "{} {}", heading(msg!("action")), describe_action(turn.action))?;
    let Some(fault) = turn.fault else { return Ok(()) };
    let report = fault.render(&file.label, &file.code, true);
    writeln!(out, "\n{}\n{}", msg!("The call failed, so the tank stood idle:"), report.trim_end())
}
