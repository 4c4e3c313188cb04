//! The long explanation of each code. The texts are Markdown, and the manual is made of them.

use super::Code;

/// Each is a `##` heading, then a `###` section for each of its codes.
pub const EXPLANATIONS: [&str; 4] = [
    include_str!("explanations/slips.md"),
    include_str!("explanations/names.md"),
    include_str!("explanations/subset.md"),
    include_str!("explanations/warnings.md"),
];

/// What a code means and why, then a wrong and a right example.
#[derive(Debug, Clone, Copy)]
pub struct Explanation {
    pub markdown: &'static str,
}

impl Code {
    pub fn explanation(self) -> Explanation {
        let mut sections = EXPLANATIONS.iter().flat_map(|page| page.split("\n### "));
        let markdown =
            sections.find_map(|text| text.strip_prefix(self.name())?.strip_prefix("\n\n"));
        Explanation { markdown: markdown.expect("a test checks that every code is explained") }
    }
}

impl Explanation {
    /// The first paragraph, on one line.
    pub fn summary(self) -> String {
        self.markdown.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// A program that gets this diagnostic, unless it would be too long to show.
    pub fn wrong(self) -> Option<&'static str> {
        self.block("```text\n")
    }

    /// The same program, mended.
    pub fn right(self) -> Option<&'static str> {
        self.block("```python\n")
    }

    fn block(self, fence: &str) -> Option<&'static str> {
        Some(self.markdown.split_once(fence)?.1.split_once("```")?.0)
    }
}
