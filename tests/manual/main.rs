//! The README and the pages in `docs/`: their tables are current, and their examples work.

#[path = "../scratch/mod.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod scratch;

mod commands;
mod python;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: impl AsRef<Path>) -> Page {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        Page { text: fs::read_to_string(&path).unwrap(), path }
    }

    /// The code blocks in one language.
    fn blocks(&self, language: &str) -> Vec<&str> {
        let fenced = self.text.split("```").skip(1).step_by(2);
        fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
    }

    /// What is outside the code blocks.
    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2)
    }
}

fn pages() -> Vec<Page> {
    let docs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let docs = docs.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    docs.chain(["README.md".into(), "ARCHITECTURE.md".into()]).map(Page::read).collect()
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let outside_code = page.prose().flat_map(|prose| prose.split('`').step_by(2));
        let links = outside_code.flat_map(|text| text.split("](").skip(1));
        for link in links.map(|rest| rest.split_once(')').unwrap().0) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { &page.path } else { &page.path.with_file_name(file) };
            assert!(link.starts_with("https:") || target.exists(), "{:?}: {link}", page.path);
            let is_heading = |line: &str| {
                line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-") == heading
            };
            assert!(
                heading.is_empty() || Page::read(target).text.lines().any(is_heading),
                "{link}"
            );
        }
    }
}
