//! Random formulas on values and classes that keep changing give the same output, errors and fuel
//! with the optimiser on and off, wherever the fuel or the memory runs out.

#[path = "common/agreed.rs"]
mod agreed;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use subpy::{
    Function, Library, Machine, OnFloats, Optimisation, Program, Project, Settings, Value,
};

const PRELUDE: &str = include_str!("optimiser/prelude.py");

/// Each `@` is a smaller formula of the kind that its letter names.
const NUMBERS: &[&str] = &[
    "(@n + @n)",
    "(@n - @n)",
    "(@n * @n)",
    "(@n / @n)",
    "(@n % @n)",
    "(@n // @n)",
    "(@n % 8)",
    "(@n // 4)",
    "(@n ** 2)",
    "(@n ** @n)",
    "(@n & @n)",
    "(@n >> 1)",
    "(@n << @n)",
    "-@n",
    "abs(@n)",
    "int(@n)",
    "round(@n)",
    "min(@n, @n)",
    "max(@n, @n)",
    "math.sqrt(@n)",
    "math.sin(@n)",
    "math.log(@n)",
    "math.exp(@n)",
    "math.atan2(@n, @n)",
    "math.acos(@n)",
    "math.floor(@n)",
    "Wide(1, 2, @n).the_third",
    "math.hypot(@n, @n)",
    "(@n if @b else @n)",
    "(@n or @n)",
    "(@n and @n)",
    "@b",
    "@v.x",
    "@v.y",
    "@v.size",
    "@v.SCALE",
    "abs(@v)",
    "@v.dot(@v)",
    "Vec.dot(@v, @v)",
    "@v.half(@n)",
    "Vec.half(@n)",
    "clamp(@n)",
    "clamp(@n, high=@n)",
    "sign(@n)",
    "checked(@n)",
    "scaled(@n)",
    "@t[0]",
    "@t[-1]",
    "@t[@n]",
    "len(@t)",
    "cross(@t, @t)",
    "Cell(@n, @n).row",
    "Unit(@n).hp",
    "Unit(hp=@n, at=@v).hp",
    "len(Unit(1, 2).path)",
    "Wide(@n, the_third=1, second=2).last",
    "Wide(@n, 1, 2, @n).last",
    "unused(@n)",
    "table[@n]",
    "table['key']",
    "table['a long key']",
    "Mode.FAST.value",
    "Level.HIGH",
    "unset(@b)",
];
const TESTS: &[&str] = &[
    "(@n < @n)",
    "(@n >= @n)",
    "(@n == @n)",
    "(@n != @n)",
    "(0 <= @n < @n)",
    "(@n > @n > @n)",
    "(@b and @b)",
    "(@b or @b)",
    "(not @n)",
    "(not @v)",
    "(@n in @t)",
    "(@n not in table)",
    "(@n is None)",
    "(@v is @v)",
    "(@v == @v)",
    "same(@v)",
    "isinstance(@v, Sub)",
    "(mode != Mode.FAST)",
    "(mode in (Mode.SLOW, Mode.FAST))",
    "(mode is Mode.SLOW)",
    "(@v in [v, w])",
];
const VECTORS: &[&str] = &[
    "Vec(@n, @n)",
    "Vec(y=@n, x=@n)",
    "Sub(@n, @n)",
    "(@v + @v)",
    "(@v * @n)",
    "(@n * @v)",
    "(@v + @n)",
    "-@v",
    "@v.unit()",
    "(@v if @b else @v)",
    "Point(@n, @n)",
    "(Point(@n, @n) + @v)",
    "grown(@v)",
];
const ROWS: &[&str] =
    &["(@n, @n)", "[@n, @n]", "pair(@n)", "swapped(@t)", "Point(@n, @n)", "(@t + @t)"];
const STATEMENTS: &[&str] = &[
    "out = @n",
    "out = @v",
    "out = @t",
    "out = [@n, @v]",
    "out = Unit(@n, path=@t)",
    "out = Unit(@v)",
    "out = 1 if @b else 0",
    "if @b: out = 5",
    "a, b = swapped(@t); out = a",
    "out = x; out += @n",
    "out = v; out += @v",
    "w.x += @n; out = w",
    "w.y = @n; out = w",
    "row[i] -= @n; out = row",
    "out = Vec(sum(@t), @n)",
    "out = (lambda: @n)()",
];
/// Each spoils something that a specialised formula may have assumed.
const CHANGES: &[&str] = &[
    "x = 3",
    "x = None",
    "x = True",
    "y = 2 ** 62",
    "y = math.inf",
    "i = 1.0",
    "i = -1",
    "n = 0",
    "n = 0.5",
    "n = Level.HIGH",
    "v = Sub(1, 2.5)",
    "v = Point(0.5, 2)",
    "v = Vec",
    "v = 'text'",
    "del v.x",
    "v.dot = lambda other: 7",
    "v.extra = 1",
    "v.SCALE = 5",
    "Vec.SCALE = 0.5",
    "Vec.dot = lambda a, b: a.x",
    "Vec.__iadd__ = lambda a, b: b",
    "Sub.__radd__ = lambda a, b: a",
    "Vec.__bool__ = lambda a: False",
    "Vec.__eq__ = lambda a, b: True",
    "Vec.x = property(lambda a: 9)",
    "Vec.__add__ = lambda a, b: nothing",
    "Cell.__post_init__ = print",
    "Vec = Sub",
    "Unit = Cell",
    "mode = 1",
    "clamp = sign",
    "scaled = scaler(0.5)",
    "t = [1.5, 2.5, 3.5]",
    "t = 'ab'",
    "table[Key()] = 1",
    "del y",
];

struct Writer(Pcg64Mcg);

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    fn expand(&mut self, template: &str, depth: u32) -> String {
        let mut parts = template.split('@');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (kind, rest) = part.split_at(1);
            let is_leaf = depth == 0 || self.0.next_u32().is_multiple_of(3);
            let inner = self.pick(match (kind, is_leaf) {
                ("n", true) => &["x", "y", "n", "i", "2", "0.5", "v.x", "t[0]"],
                ("n", false) => NUMBERS,
                ("b", true) => &["(x < y)", "(n == 0)", "i"],
                ("b", false) => TESTS,
                ("v", true) => &["v", "w"],
                ("v", false) => VECTORS,
                (_, true) => &["t", "row"],
                (_, false) => ROWS,
            });
            text += &format!("({}){rest}", self.expand(inner, depth.saturating_sub(1)));
        }
        text
    }

    fn program(&mut self) -> String {
        let mut text = format!("{PRELUDE}\nfor turn in range(9):\n");
        for turn in [3, 6] {
            text += &format!(
                "    try:\n        if turn == {turn}: {}\n    except Exception: pass\n",
                self.pick(CHANGES)
            );
        }
        for _ in 0..12 {
            let statement = self.pick(STATEMENTS);
            text +=
                &format!("    try:\n        {}\n        print(out)\n", self.expand(statement, 2));
            text += "    except Exception as error: print(type(error).__name__, error)\n";
        }
        text
    }
}

#[test]
fn random_formulas_agree_with_the_reference() {
    let count = std::env::var("FORMULAS").map_or(40, |count| count.parse().unwrap());
    let (mut results, mut errors) = (0, 0);
    for seed in 0..count {
        let mut writer = Writer(Pcg64Mcg::seed_from_u64(seed));
        let source = writer.program();
        let run = |fuel, memory| {
            agreed::run(&source, fuel, memory).unwrap_or_else(|it| panic!("{source}\n{it:?}"))
        };
        let whole = run(1 << 20, 1 << 20);
        results += whole.printed.lines().count();
        errors += whole.printed.matches("Error").count();
        let short = run(whole.fuel - 1 - writer.0.next_u64() % (whole.fuel * 3 / 4), 1 << 20);
        assert_eq!(short.raised.as_deref(), Some("OutOfFuel"));
    }
    assert!(results > 50 * count as usize && errors < results / 2, "{errors} of {results}");
}

#[test]
fn what_is_never_made_meets_each_limit_at_the_same_place() {
    let endings = [
        (
            "kept = []\nwhile True: kept.append((v + w * 0.5).unit())",
            1 << 22,
            64 << 10,
            "MemoryError",
        ),
        ("def down(v): return down((v + w).unit())\ndown(v)", 1 << 22, 1 << 20, "RecursionError"),
        ("while True: x = cross(pair(x), swapped(pair(y)))", 10_000, 64 << 10, "OutOfFuel"),
    ];
    for (ending, fuel, memory, error) in endings {
        for more in 0..3 {
            let source = format!("{PRELUDE}\n{ending}");
            let outcome = agreed::run(&source, fuel + more, memory + 1000 * more);
            assert_eq!(outcome.unwrap().raised.as_deref(), Some(error));
        }
    }
}

/// Its two forms disagree, so it tells which of them ran.
static SPYING: Library = Library {
    functions: &[&[Function::new("spy(x: float) -> float", 0, "", |_, _| Ok(Value::float(0.0)))
        .on_floats(OnFloats::One(|_| 1.0))]],
    ..Library::SCRIPT
};

#[test]
fn a_formula_takes_over_once_it_has_run_often() {
    let source = "for i in range(100):\n    print(int(spy(i)), end='')";
    let printed = |when| {
        let program = Program::optimised(Project::alone(source, &SPYING), when).unwrap();
        let mut machine = Machine::new(&program, Settings::default(), String::new());
        machine.run(100_000).unwrap();
        machine.host::<String>().clone()
    };
    assert_eq!(printed(Optimisation::Off), "0".repeat(100));
    assert_eq!(printed(Optimisation::Usual), "0".repeat(24) + &"1".repeat(76));
    assert_eq!(printed(Optimisation::Eager), "1".repeat(100));
}
