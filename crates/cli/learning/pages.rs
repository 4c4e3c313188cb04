//! Cuts a text that is taller than the terminal into pages, between its paragraphs.

use std::collections::VecDeque;
use std::io;

use terminal_size::{Height, Width, terminal_size_of};
use textwrap::core::display_width;

#[derive(Default)]
pub struct Pages(VecDeque<String>);

impl Pages {
    /// Each page leaves `spare_rows` of the terminal free. Without a terminal there is only one.
    pub fn new(text: &str, spare_rows: usize) -> Self {
        match terminal_size_of(io::stdout()) {
            Some((Width(columns), Height(rows))) => {
                Self::of_size(text, columns.into(), usize::from(rows).saturating_sub(spare_rows))
            }
            None => Self([text.to_owned()].into()),
        }
    }

    fn of_size(text: &str, columns: usize, rows: usize) -> Self {
        let rows_of = |line: &str| display_width(line).div_ceil(columns).max(1);
        let height_of = |text: &str| text.lines().map(rows_of).sum::<usize>();
        let introduces = |first: &&str, next: &&str| {
            first.ends_with(':') && height_of(first) + 1 + height_of(next) <= rows
        };
        let (mut pages, mut used) = (VecDeque::<String>::new(), 0);
        for together in text.split("\n\n").collect::<Vec<_>>().chunk_by(introduces) {
            let paragraph = together.join("\n\n");
            let height = height_of(&paragraph);
            match pages.back_mut() {
                Some(page) if used + 1 + height <= rows => {
                    *page += &format!("\n\n{paragraph}");
                    used += 1 + height;
                }
                _ => {
                    pages.push_back(paragraph);
                    used = height;
                }
            }
        }
        Self(pages)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Iterator for Pages {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.pop_front()
    }
}

#[test]
fn every_lesson_is_shown_whole_on_a_small_terminal() {
    let folder = super::folder::Folder::new(None);
    for lesson in super::COURSE.lessons() {
        let text = super::screen::lesson(lesson, &folder);
        let pages: Vec<_> = Pages::of_size(&text, 80, 20).collect();
        assert_eq!(pages.join("\n\n"), text);
        assert!(pages.iter().all(|page| page.lines().count() <= 20), "{pages:#?}");
    }
}
