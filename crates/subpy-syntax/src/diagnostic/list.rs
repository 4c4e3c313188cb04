//! Diagnostics as they are collected.

use super::Diagnostic;
use crate::limits;

/// Keeps the first [`limits::DIAGNOSTICS`] errors, and as many warnings. Nobody reads more, and
/// each one costs memory.
#[derive(Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.is_error();
        let alike = if is_error { self.errors } else { self.kept.len() - self.errors };
        if alike < limits::DIAGNOSTICS {
            self.errors += usize::from(is_error);
            self.kept.push(diagnostic);
        }
    }

    /// Forgets all but the first `len`.
    pub fn truncate(&mut self, len: usize) {
        self.errors -= self.kept.drain(len..).filter(Diagnostic::is_error).count();
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.kept
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        more.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.kept
    }
}
