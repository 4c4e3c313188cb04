//! The little linear algebra that ratings need, in a fixed order so that every machine agrees.

/// A positive definite matrix, as the lower triangle of its Cholesky factor.
pub(super) struct Factored(Vec<Vec<f64>>);

impl Factored {
    pub fn new(matrix: &[Vec<f64>]) -> Self {
        let mut factor = Self(Vec::with_capacity(matrix.len()));
        for (i, row) in matrix.iter().enumerate() {
            let mut lower = factor.forward(&row[..i]);
            lower.push((row[i] - dot(&lower, &lower)).sqrt());
            factor.0.push(lower);
        }
        factor
    }

    /// The vector that the matrix takes to `target`.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        let mut solution = self.forward(target);
        for (i, row) in self.0.iter().enumerate().rev() {
            solution[i] /= row[i];
            let known = solution[i];
            solution[..i].iter_mut().zip(row).for_each(|(x, lower)| *x -= lower * known);
        }
        solution
    }

    fn forward(&self, target: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(target.len() + 1);
        for (row, value) in self.0.iter().zip(target) {
            solution.push((value - dot(row, &solution)) / row[solution.len()]);
        }
        solution
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
