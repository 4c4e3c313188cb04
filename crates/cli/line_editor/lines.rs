//! Puts lines together into one entry.

use subpy_syntax::is_unfinished;

pub const INDENT: &str = "    ";

#[derive(Default)]
pub struct Lines {
    pub text: String,
    /// Where its last statement starts, if one came after a pasted blank line.
    last_statement: usize,
    /// A pasted blank line would have ended it, but the block may go on after that.
    is_paused: bool,
}

impl Lines {
    /// Says whether the entry is complete.
    pub fn add(&mut self, line: &str, is_pasted: bool) -> bool {
        let was_paused = std::mem::take(&mut self.is_paused);
        if was_paused && line.starts_with(|c: char| !c.is_whitespace()) {
            self.last_statement = self.text.len();
        }
        self.is_paused =
            is_pasted && !was_paused && !self.text.is_empty() && line.trim().is_empty();
        self.text += line;
        let is_unfinished = is_unfinished(&self.text[self.last_statement..]);
        self.is_paused &= !is_unfinished;
        let goes_on = is_unfinished || self.is_paused;
        self.text.extend(goes_on.then_some('\n'));
        !goes_on
    }

    /// That of the last line, and one level more after a colon.
    pub fn next_indent(&self) -> String {
        let last = self.text.lines().last().filter(|_| !self.is_paused).unwrap_or_default();
        let indent = &last[..last.len() - last.trim_start().len()];
        format!("{indent}{}", if last.trim_end().ends_with(':') { INDENT } else { "" })
    }
}

#[test]
fn a_pasted_blank_line_does_not_cut_a_block() {
    let ends = |lines: &[&str], is_pasted| {
        let mut entry = Lines::default();
        lines.iter().position(|line| entry.add(line, is_pasted))
    };
    let function = ["def f():", "  a = 1", "", "  return a", "", "f()", "next"];
    assert_eq!([ends(&function, false), ends(&function, true)], [Some(2), Some(5)]);
    assert_eq!(ends(&["if a:", "  b", "", "else:", "  c", "", ""], true), Some(6));
    assert_eq!(ends(&["x = '''", "", "a", "'''"], true), Some(3));
}
