//! Moves a term that is kept for a single use to that use, where its operator can take it in.

use super::{Block, Term, TermKind};
use crate::runtime::Place;

pub(super) fn forward(block: &mut Block) {
    for at in (0..block.lets.len()).rev() {
        let (earlier, later) = block.lets.split_at_mut(at + 1);
        let (place, kept) = &earlier[at];
        let mut uses = Uses { place: *place, count: 0, movable: None };
        uses.count += block.checks.iter().filter(|check| check.subject() == *place).count();
        later
            .iter_mut()
            .map(|(_, term)| term)
            .chain([&mut block.value])
            .for_each(|it| uses.find(it, true));
        // The block reads a field by itself, and a given place is read after it.
        let stays = place.is_given()
            || matches!(&kept.kind, TermKind::Field(object, _) if object.place().is_some());
        if let (false, 1, Some(only)) = (stays, uses.count, uses.movable) {
            only.kind = kept.kind.clone();
            block.lets.remove(at);
        }
    }
}

struct Uses<'a> {
    place: Place,
    count: usize,
    /// One that is sure to be reached, so that what would have missed still does.
    movable: Option<&'a mut Term>,
}

impl<'a> Uses<'a> {
    fn find(&mut self, term: &'a mut Term, is_sure: bool) {
        use TermKind::*;
        if matches!(term.kind, Place(place) if place == self.place) {
            self.count += 1;
            self.movable = is_sure.then_some(term);
            return;
        }
        match &mut term.kind {
            Constant(_) | Place(_) | Variable(_) | Miss => {}
            Held(place, _) | Default(place, _) => self.count += usize::from(*place == self.place),
            Cell(part) | Field(part, _) | Attribute(part, _) | Unary(_, part) => {
                self.find(part, is_sure)
            }
            Item(parts)
            | Lookup(parts)
            | Binary(_, parts)
            | Extreme(_, parts)
            | Compare(_, parts)
            | Pair(parts)
            | Two(parts) => parts.iter_mut().for_each(|part| self.find(part, is_sure)),
            Native(_, parts) | OnFloats(_, _, parts) => {
                parts.iter_mut().for_each(|part| self.find(part, is_sure))
            }
            Row(_, class, parts) => {
                self.count += usize::from(*class == Some(self.place));
                parts.iter_mut().for_each(|part| self.find(part, is_sure));
            }
            Choice(parts) => {
                self.find(&mut parts.0, is_sure);
                parts.1.iter_mut().for_each(|arm| self.find(&mut arm.inner, false));
            }
            Either(_, parts) => {
                self.find(&mut parts.0, is_sure);
                self.find(&mut parts.1.inner, false);
            }
            Between(parts) => parts
                .operands
                .iter_mut()
                .zip([is_sure, is_sure, false])
                .for_each(|(it, is_sure)| self.find(it, is_sure)),
            Block(block) => {
                self.count +=
                    block.checks.iter().filter(|check| check.subject() == self.place).count();
                block.lets.iter_mut().for_each(|(_, part)| self.find(part, is_sure));
                self.find(&mut block.value, is_sure);
            }
        }
    }
}
