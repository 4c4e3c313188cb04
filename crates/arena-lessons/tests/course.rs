//! A teacher's own course. The built-in one is tested through `arena learn`.

use arena_engine::Side;
use arena_lessons::{Aim, Attempt, Course, Fate, LessonError, Miss, Refusal, Shortfall};

const LESSON: &str = "title = 'Aim'
teaches = 'angles'
text = 'Hit it.'
hints = ['Steer first.']
goals = ['destroy', 'waste-nothing']
shared = { map = 'open', frames = 400, b = { hp = 1 } }
positions = [{ name = 'ahead', a = { angle = 0 } }, { name = 'above', a = { angle = 90 } }]
";
const GUNNER: &str = "def update(state):\n    return {'fire': state.frame == 0}\n";

fn course(lesson: &str, other: (&str, &str)) -> Result<Course, LessonError> {
    let files = [("1_Aim/starter.py", GUNNER), ("1_Aim/solution.py", GUNNER), ("README.md", "")];
    Course::read(files.into_iter().chain([("1_Aim/lesson.toml", lesson), other]))
}

#[test]
fn a_verdict_is_data_however_the_lesson_was_saved() {
    for lesson in [LESSON.to_owned(), format!("\u{feff}{}", LESSON.replace('\n', "\r\n"))] {
        let course = course(&lesson, ("notes/plan.txt", "")).unwrap();
        let attempt =
            Attempt::judge(course.find("ＡＩＭ").unwrap(), &subpy::Files::alone(GUNNER)).unwrap();
        assert_eq!(attempt.first_miss(), Some(1));
        let Some(Miss::Goal { shortfall, .. }) = attempt.focus().miss else {
            panic!("{attempt:?}")
        };
        let fate = Fate::BouncedBack;
        assert_eq!(
            shortfall,
            Shortfall::WastedShot { frame: 0, fate, angle: 90.0, aim: Aim::InSight }
        );
    }
}

#[test]
fn a_bot_that_cannot_play_is_refused() {
    let course = course(LESSON, ("", "")).unwrap();
    let judge = |source: &str| Attempt::judge(&course.lessons()[0], &subpy::Files::alone(source));
    assert!(matches!(judge("def update(state)"), Err(Refusal::Mistakes(Side::A, _))));
    assert!(matches!(judge(&format!("assert False\n{GUNNER}")), Err(Refusal::TopLevel(_))));
}

#[test]
fn slips_in_a_course_are_named() {
    let changes = [
        ("teaches", "teachs"),
        ("'destroy'", "'win'"),
        ("['Steer first.']", "[]"),
        ("goals", "fuel = 0\ngoals"),
        ("name = 'above', ", ""),
        ("angle = 90", "x = 0"),
    ];
    let changed = changes.map(|(old, new)| {
        (format!("{old:?} -> {new:?}"), course(&LESSON.replace(old, new), ("", "")))
    });
    let added = [("1_Aim/enemy.py", "\ndef update(state)"), ("2_more/lesson.toml", LESSON)];
    let added = added.map(|file| (format!("with {}", file.0), course(LESSON, file)));
    let all = changed.into_iter().chain(added).chain([("no files".into(), Course::read([]))]);
    let shown = all.map(|(case, course)| {
        let LessonError { file, line, message } = course.unwrap_err();
        format!("{case}\n  {file}, line {line:?}: {message}\n")
    });
    insta::assert_snapshot!(shown.collect::<String>());
}
