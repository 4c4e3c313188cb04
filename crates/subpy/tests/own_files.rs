//! Programs of several files. A case is a main file, and after each `# file: PATH` line another.

#[allow(dead_code)]
#[path = "common/agreed.rs"]
mod agreed;

use std::fs;

use subpy::syntax::{Code, limits};
use subpy::{Library, Machine, Program, Project, Settings};

fn project(case: &str) -> Project {
    let mut parts = case.split("# file: ");
    let main = parts.next().unwrap();
    let folder: Vec<_> = parts.map(|part| part.split_once('\n').unwrap()).collect();
    Project::new(main, &Library::SCRIPT, &folder)
}

#[test]
fn programs_do_as_in_cpython_with_any_collector_and_when_traced() {
    let mut fuel = String::new();
    insta::glob!("own_files/*.txt", |path| {
        let project = project(&fs::read_to_string(path).unwrap());
        let outcome = agreed::run_files(project.files(), 1_000_000, 16 << 20)
            .unwrap_or_else(|refusal| panic!("{}", project.files().render(&refusal, "", false)));
        assert_eq!(outcome.report, "");
        assert_eq!(outcome.printed, fs::read_to_string(path.with_extension("out")).unwrap());
        fuel += &format!("{:>8}  {}\n", outcome.fuel, path.file_stem().unwrap().display());
    });
    insta::assert_snapshot!("fuel", fuel);
}

#[test]
fn mistakes_name_their_file() {
    let report = |case: &str| {
        let project = project(case);
        let mut said = project.files().render(&project.check_script(), "my/bot.py", false);
        if let Ok(program) = Program::of(project) {
            let error = Machine::new(&program, Settings::default(), String::new()).run(10_000);
            said += &error.expect_err(case).render("my/bot.py", false);
        }
        format!("{case}\n{said}")
    };
    insta::glob!("own_files/mistakes/*.txt", |path| {
        let cases = fs::read_to_string(path).unwrap();
        let reports: Vec<_> = cases.split("# ---\n").map(report).collect();
        insta::assert_snapshot!(reports.join(&format!("\n{:=<80}\n", "")));
    });
}

/// A main file that imports the first of `count` files, each of which imports the next.
fn chain(count: usize, body: &str) -> String {
    let file = |at| format!("import m{at}\n# file: m{at}.py\n{body}");
    (0..count).map(file).collect()
}

#[test]
fn the_limits_are_for_all_files_together() {
    let comment = format!("# {}\n", "x".repeat(limits::SOURCE_BYTES / 3));
    let tokens = "pass\n".repeat(limits::TOKENS / 6 + 1);
    let names = |count, end: &str| (0..count).map(|n| format!("v{n}{end}")).collect::<String>();
    let nested = format!("{}({})", "lambda: ".repeat(100), names(200, ","));
    let captures = format!("def f({}):\n    return {nested}\n", names(200, ","));
    let stars = |count: usize| {
        "from many import *\n".repeat(count) + "# file: many.py\n" + &names(1000, " = 0\n")
    };
    let deep =
        |depth| format!("import {}m\n# file: {}m.py\n", "a.".repeat(depth), "a/".repeat(depth));
    for (fits, is_past) in [
        (chain(2, &comment), chain(3, &comment)),
        (chain(2, &tokens), chain(3, &tokens)),
        (chain(2, &captures), chain(3, &captures)),
        (chain(limits::FILES - 1, ""), chain(limits::FILES, "")),
        (stars(20), stars(21)),
        (deep(limits::FOLDER_DEPTH), deep(limits::FOLDER_DEPTH + 1)),
    ] {
        let program = Program::of(project(&fits)).unwrap();
        Machine::new(&program, Settings::default(), String::new()).run(1_000_000).unwrap();
        let codes: Vec<_> = project(&is_past).diagnostics().iter().map(|it| it.code).collect();
        assert_eq!(codes, [Code::SourceTooLarge]);
    }
}

#[test]
fn a_folder_changes_nothing_for_a_program_of_one_file() {
    let source = "import random\nprint(random.random() < 1)\n";
    let beside = project(&format!("{source}# file: random.py\nprint('mine')\n"));
    assert_eq!(beside.files().looked().count(), 0);
    assert_eq!(agreed::run_files(beside.files(), 100, 1 << 20), agreed::run(source, 100, 1 << 20));
}
