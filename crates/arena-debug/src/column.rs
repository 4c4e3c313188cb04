//! A number that is noted in frame after frame.

use std::fmt::Write;

use serde::Serialize;
use ts_rs::TS;

/// Numbers kept to `1 / scale`, as the text of their differences. Most things in a match move
/// steadily, so that text repeats itself and compresses to almost nothing.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Column<const SCALE: u32 = 1> {
    scale: u32,
    steps: String,
    #[serde(skip)]
    last: i64,
}

impl<const SCALE: u32> Default for Column<SCALE> {
    fn default() -> Self {
        Self { scale: SCALE, steps: String::new(), last: 0 }
    }
}

impl<const SCALE: u32> Column<SCALE> {
    /// JavaScript adds integers exactly up to twice this.
    const LARGEST: f64 = (1_u64 << 51) as f64;
    /// A comma, a sign and the digits of twice that.
    const LONGEST_STEP: usize = 18;

    pub fn push(&mut self, value: impl Into<f64>) {
        let scaled = (value.into() * f64::from(SCALE)).round();
        let value = scaled.clamp(-Self::LARGEST, Self::LARGEST) as i64;
        // Thousands of columns grow in step, so doubling would double the film all at once.
        if self.steps.capacity() - self.steps.len() < Self::LONGEST_STEP {
            self.steps.reserve_exact(self.steps.len() / 8 + Self::LONGEST_STEP);
        }
        let comma = if self.steps.is_empty() { "" } else { "," };
        let _ = write!(self.steps, "{comma}{}", value - self.last);
        self.last = value;
    }

    pub fn bytes(&self) -> usize {
        self.steps.len()
    }
}

#[test]
fn any_number_is_kept_within_what_a_page_can_add() {
    let mut column = Column::<10>::default();
    [1.5, 1.74, -0.5, f64::NAN, f64::INFINITY, -1e300].into_iter().for_each(|n| column.push(n));
    assert_eq!(column.steps, "15,2,-22,5,2251799813685248,-4503599627370496");
}
