//! Joins the files of `page/` into one document that needs nothing else.

use arena_debug::Reel;

/// What every page starts with, by which an earlier one may be told from a player's own file.
pub const PAGE_START: &str = "<!doctype html>\n<!-- Arena match page -->\n";

macro_rules! files {
    ($($name:literal),*) => { [$(include_str!(concat!("../page/", $name))),*] };
}

const STYLES: &[&str] =
    &files!["layout.css", "game.css", "notices.css", "panel.css", "debugger.css", "compact.css"];

/// Each module comes after those that it imports.
const MODULES: &[&str] = &files![
    "dom.js",
    "match.js",
    "paint.js",
    "terrain.js",
    "sprites.js",
    "effects.js",
    "field.js",
    "charts.js",
    "prints.js",
    "panel.js",
    "score.js",
    "transport.js",
    "notices.js",
    "live.js",
    "variables.js",
    "debugger.js",
    "bookmark.js",
    "main.js"
];

/// One document that shows the match and needs nothing else.
pub fn page_of(reel: &Reel) -> String {
    page(reel.as_str())
}

/// The page for a packed match. With an empty one, the page asks its server for matches.
///
/// A packed match is base64, so nothing that a bot prints or is called can be taken for markup.
pub(crate) fn page(packed: &str) -> String {
    // Modules in one file cannot import each other, so they share one scope instead.
    let script: String = (MODULES.iter().flat_map(|module| module.split_inclusive('\n')))
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .collect();
    let shell = include_str!("../page/index.html")
        .replace("<!--style-->", &format!("<style>\n{}</style>", STYLES.concat()))
        .replace("<!--script-->", &format!("<script type=\"module\">\n{script}</script>"));
    let (before, after) = shell.split_once("<!--match-->").expect("the page has a place for it");
    [before, "<script id=\"match\" type=\"text/plain\">", packed, "</script>", after].concat()
}
