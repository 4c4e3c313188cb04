//! Holds `page/types.d.ts` to the Rust types that the page is sent.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use arena_debug::{CallView, Film};
use ts_rs::{Config, TS, TypeVisitor};

use crate::server::ServerStatus;

const HEADING: &str = "// What the page is sent. `UPDATE_DOCS=1 cargo test -p arena-viewer` \
    writes this from the Rust types.\n";

/// By name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type that is declared has a file of its own.
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            let declaration = T::docs().unwrap_or_default() + &T::decl(&self.0);
            self.1.insert(T::ident(&self.0), declaration);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_that_it_is_sent() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<Film>();
    found.visit::<CallView>();
    found.visit::<ServerStatus>();
    let lines =
        found.1.values().flat_map(|declaration| [""].into_iter().chain(declaration.lines()));
    let text =
        HEADING.to_owned() + &String::from_iter(lines.flat_map(|line| [line.trim_end(), "\n"]));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("page/types.d.ts");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace("\r\n", "\n"), text, "{HEADING}");
}
