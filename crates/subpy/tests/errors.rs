//! Errors at run time, as a player reads them. Each file in `errors/` holds scripts between lines
//! of `# ---`, and its snapshot shows each script above its report.

use subpy::{Library, Machine, Program, Settings};

fn report(source: &str) -> String {
    let program = Program::compile(source, &Library::SCRIPT)
        .unwrap_or_else(|refusal| panic!("{source}{refusal:?}"));
    let settings = Settings { memory: 1 << 20, ..Settings::default() };
    let error = Machine::new(&program, settings, String::new()).run(100_000).expect_err(source);
    format!("{source}\n{}", error.render("bot.py", false))
}

#[test]
fn reports() {
    insta::glob!("errors/*.txt", |path| {
        let scripts = std::fs::read_to_string(path).unwrap();
        let reports: Vec<_> = scripts.split("# ---\n").map(report).collect();
        insta::assert_snapshot!(reports.join(&format!("\n{:=<80}\n", "")));
    });
}
