//! The arithmetic of `range`, whose length can pass that of any `int`.

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub start: i64,
    pub stop: i64,
    /// Never 0.
    pub step: i64,
}

impl Range {
    #[inline]
    pub fn len(self) -> u64 {
        let (low, high) =
            if self.step > 0 { (self.start, self.stop) } else { (self.stop, self.start) };
        match self.step.unsigned_abs() {
            _ if low >= high => 0,
            1 => high.abs_diff(low),
            stride => high.abs_diff(low).div_ceil(stride),
        }
    }

    /// The item at an index below `len`. It fits, so wrapping on the way does no harm.
    #[inline]
    pub fn at(self, index: u64) -> i64 {
        self.start.wrapping_add((index as i64).wrapping_mul(self.step))
    }

    pub fn position(self, n: i64) -> Option<u64> {
        let index = n.abs_diff(self.start) / self.step.unsigned_abs();
        (index < self.len() && self.at(index) == n).then_some(index)
    }

    /// The same for all ranges that have the same items.
    pub fn normal(self) -> [u64; 3] {
        match self.len() {
            0 => [0; 3],
            1 => [1, self.start as u64, 0],
            len => [len, self.start as u64, self.step as u64],
        }
    }
}
