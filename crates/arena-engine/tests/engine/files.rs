//! Map and scenario files.

use arena_engine::{Map, ReadError, Scenario};

use crate::chance::Chance;

const SCENARIO: &str = r#"frames = 120
map = """
#########
#A..+..B#
#..~~~..#
#########
"""

[a]  # 左の戦車
x = 1.5
y = 2.25
angle = -90.04
hp = 2
reload = 1_0

[[missiles]]
owner = "b"
x = 6
y = 1.5
angle = 180
bounced = true
"#;

/// Ways in which people save the same text.
fn variants(text: &str) -> [String; 6] {
    [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', " \t\n"),
        text.replace('\n', "\n\n"),
        text.replace('\n', "\n\t  "),
        text.trim_end().to_owned(),
    ]
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let (scenario, map) = (Scenario::parse(SCENARIO).unwrap(), Map::generate(1));
    for text in variants(SCENARIO) {
        assert_eq!(Scenario::parse(&text).as_ref(), Ok(&scenario), "{text:?}");
    }
    for text in variants(&map.to_string()) {
        assert_eq!(Map::parse(&text).as_ref(), Ok(&map), "{text:?}");
    }
    insta::assert_snapshot!(format!("{SCENARIO}---\n{}", scenario.pinned(1)));
}

#[test]
fn a_written_scenario_reads_back() {
    for seed in 0..100 {
        let scenario = Chance::new(seed).position().scenario();
        assert_eq!(Scenario::parse(&scenario.to_string()), Ok(scenario));
    }
}

#[test]
fn another_map_is_checked_against_the_positions() {
    assert!(Scenario::parse_on(SCENARIO, Map::named("open").unwrap()).is_ok());
    let walled = Map::parse("####\n#AB#\n####\n####").unwrap();
    assert_eq!(Scenario::parse_on(SCENARIO, walled).unwrap_err().line, 10);
}

#[test]
fn the_map_of_a_seed_never_changes() {
    insta::assert_snapshot!(
        (1..=3).map(|seed| format!("{}\n", Map::generate(seed))).collect::<String>()
    );
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    insta::glob!("refused/*", |path| {
        let text = std::fs::read_to_string(path).unwrap();
        let is_map = path.extension().unwrap() == "txt";
        let error = if is_map { Map::parse(&text).err() } else { Scenario::parse(&text).err() };
        let error: ReadError = error.unwrap();
        let help = error.help.as_ref().map_or("none".into(), ToString::to_string);
        insta::assert_snapshot!(format!("{text}---\n{error}\nhelp: {help}"));
    });
}

#[test]
fn no_damage_to_a_scenario_causes_a_panic() {
    let pieces =
        ["1e999", "nan", "-", "0", "99999999999999999999", "é", "\"", "[", "\n", "#", "\\", ""];
    let (mut chance, mut accepted) = (Chance::new(1), 0);
    for _ in 0..3000 {
        let start = SCENARIO.floor_char_boundary(chance.below(SCENARIO.len() as i32) as usize);
        let end = SCENARIO.floor_char_boundary(start + chance.below(4) as usize);
        let piece = pieces[chance.below(pieces.len() as i32) as usize];
        if let Ok(scenario) =
            Scenario::parse(&[&SCENARIO[..start], piece, &SCENARIO[end..]].concat())
        {
            chance.play(scenario.with_frames(20).world(1), |_, _| {});
            accepted += 1;
        }
    }
    assert!((100..2900).contains(&accepted), "{accepted}");
}
