//! Columns that line up, with styles and double-width characters in them.

use std::fmt;

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use crate::terminal::FAINT;

pub struct Table {
    /// So many columns are set to the left, and the rest, which are numbers, to the right.
    left_columns: usize,
    /// The heading comes first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(left_columns: usize, heading: impl IntoIterator<Item: ToString>) -> Self {
        let mut table = Self { left_columns, rows: Vec::new() };
        table.row(heading);
        table
    }

    /// Starts a row. A user's text must have been made printable.
    pub fn row(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.rows.push(Vec::new());
        self.extend_row(cells);
    }

    /// Adds to the latest row.
    pub fn extend_row(&mut self, cells: impl IntoIterator<Item: ToString>) {
        if let Some(row) = self.rows.last_mut() {
            row.extend(cells.into_iter().map(|cell| cell.to_string()));
        }
    }
}

fn width(cell: &str) -> usize {
    strip_str(cell).map(UnicodeWidthStr::width).sum()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest =
            |i: usize| self.rows.iter().filter_map(|row| row.get(i)).map(|c| width(c)).max();
        let widths: Vec<usize> = (0..).map_while(widest).collect();
        for (number, row) in self.rows.iter().enumerate() {
            let pad = |(i, cell): (usize, &String)| {
                let space = " ".repeat(widths[i] - width(cell));
                if i < self.left_columns {
                    format!("{cell}{space}")
                } else {
                    format!("{space}{cell}")
                }
            };
            let line = row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
            let style = if number == 0 { FAINT } else { anstyle::Style::new() };
            writeln!(f, "{style}{}{style:#}", line.trim_end())?;
        }
        Ok(())
    }
}
