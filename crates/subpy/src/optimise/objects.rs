//! Tuples, lists and instances that a formula makes. Each is only a list of its parts until
//! something needs it whole, so one that is taken apart again is never made. Its memory is
//! requested all the same.

use std::sync::Arc;

use super::inline::Frame;
use super::specialise::{Known, Specialiser};
use super::{Check, Fact, Term, TermKind, Ty};
use crate::price::{ARGUMENT, CALL, OBJECT_SIZE, SLOT_SIZE};
use crate::runtime::{LEAST_WEIGHT, Place, Question};
use crate::stdlib::{Arrangement, Attribute, Origin};
use crate::value::{Tag, Value};

pub(super) struct Object {
    pub tag: Tag,
    pub class: Option<Place>,
    pub items: Vec<Known>,
    /// Of its first items, as far as an `__init__` has given them.
    pub names: Vec<Arc<Attribute>>,
    /// Its `__init__` has not ended.
    pub is_open: bool,
    /// The depth of its scope. It is made there, so that all who use it get the same one.
    pub depth: usize,
    made: Option<Term>,
}

impl Specialiser<'_> {
    pub fn new_object(&mut self, tag: Tag, class: Option<Place>, items: Vec<Known>) -> usize {
        self.weight.get_or_insert(0);
        self.scope().bytes += OBJECT_SIZE + items.len() as u64 * SLOT_SIZE;
        let (names, depth) = (Vec::new(), self.scopes.len() - 1);
        self.objects.push(Object { tag, class, items, names, is_open: false, depth, made: None });
        self.objects.len() - 1
    }

    /// A list or a tuple of items that are kept.
    pub fn row(&mut self, tag: Tag, items: Vec<Known>) -> Option<Known> {
        if let (Tag::Tuple, [Known::Term(a), Known::Term(b)]) = (tag, &items[..]) {
            let Some(float) = [a, b].into_iter().find(|item| item.ty == Ty::Float) else {
                let items = Box::new([a.clone(), b.clone()]);
                if a.ty == Ty::Int && b.ty == Ty::Int {
                    return Some(Term::any(TermKind::Pair(items)).into());
                }
                self.weight.get_or_insert(0);
                return Some(Term::any(TermKind::Two(items)).into());
            };
            let lets = self.scopes.iter().flat_map(|scope| &scope.lets);
            let is_sure =
                |place| lets.clone().any(|(kept, term)| *kept == place && term.is_surely_float());
            let unsure = float.place().filter(|&place| !is_sure(place));
            self.scope().checks.extend(unsure.map(Check::Float));
        }
        Some(Known::Object(self.new_object(tag, None, items)))
    }

    /// The instance of a dataclass, or the named tuple, for arguments that are kept.
    pub fn arranged(
        &mut self,
        class: Place,
        how: Arrangement,
        args: &[Known],
        keywords: &[Box<str>],
    ) -> Option<Known> {
        let item = |(at, origin)| match origin {
            Origin::Argument(nth) => args.get(nth).cloned(),
            Origin::Default => self.kept(Term::any(TermKind::Default(class, at)).into()),
            Origin::NewList => self.row(Tag::List, Vec::new()),
        };
        let mut items = how.origins().enumerate().map(item).collect::<Option<Vec<_>>>()?;
        items.resize(how.slots(), Term::constant(Value::UNSET).into());
        self.scope().price += how.price(keywords);
        *self.weight.get_or_insert(0) += 2 * LEAST_WEIGHT;
        Some(Known::Object(self.new_object(how.tag(), Some(class), items)))
    }

    /// It as a value.
    pub fn made(&mut self, known: Known) -> Option<Term> {
        let at = match known {
            Known::Term(term) => return Some(term),
            Known::Object(at) => at,
        };
        let Object { tag, class, ref items, is_open, depth, ref made, .. } = self.objects[at];
        if made.is_some() || is_open {
            return made.clone();
        }
        let items = items.clone().into_iter().map(|item| self.made(item)).collect::<Option<_>>()?;
        self.objects[at].made = self.keep_in(depth, Term::any(TermKind::Row(tag, class, items)));
        self.objects[at].made.clone()
    }

    pub fn item(&mut self, object: Known, index: Known, inner: Frame) -> Option<Known> {
        let index = self.made(index)?;
        let nth = index.value().filter(|index| index.tag == Tag::Int);
        let items = self.items(&object).zip(nth.and_then(|nth| usize::try_from(nth.i64()).ok()));
        if let Some(item) = items.and_then(|(items, nth)| items.get(nth)) {
            return Some(item.clone());
        }
        let parts = Box::new([self.made(object)?, index]);
        let is_text = parts[1].value().is_some_and(Value::is_str);
        let is_other = self
            .sample(&parts[0])
            .is_some_and(|sample| !sample.is_none() && self.m.items(sample).is_none());
        let is_lookup = self.has_been(is_text || is_other, &inner);
        Some(
            Term::any(if is_lookup { TermKind::Lookup(parts) } else { TermKind::Item(parts) })
                .into(),
        )
    }

    /// Those of a list or a tuple that has not been made.
    fn items(&self, known: &Known) -> Option<&[Known]> {
        let &Known::Object(at) = known else { return None };
        Some(&self.objects[at].items[..]).filter(|_| self.objects[at].tag != Tag::Instance)
    }

    pub fn unpack(&mut self, row: Known, count: usize) -> Option<Vec<Known>> {
        if let Some(items) = self.items(&row).filter(|items| items.len() == count) {
            return Some(items.to_vec());
        }
        let row = self.made(row).and_then(|row| self.placed(row))?;
        self.scope().checks.push(Check::Length(row, count));
        let parts = |nth| [Term::any(TermKind::Place(row)), Term::constant(Value::count(nth))];
        Some((0..count).map(|nth| Term::any(TermKind::Item(Box::new(parts(nth)))).into()).collect())
    }

    pub fn attribute(
        &mut self,
        object: Known,
        name: &Arc<Attribute>,
        inner: Frame,
    ) -> Option<Known> {
        if let Known::Object(at) = object {
            let Object { names, items, .. } = &self.objects[at];
            if let Some(slot) = names.iter().position(|known| known.id == name.id) {
                return Some(items[slot].clone());
            }
            if let Some(slot) = self.ask(&object, Fact::Named(Question::Slot, name.clone())) {
                self.scope().price += slot >> 32;
                let item = self.objects[at].items.get(slot as u32 as usize).cloned();
                let is_set = |item: &Known| !matches!(item, Known::Term(it) if it.value().is_some_and(Value::is_unset));
                return Some(item.filter(is_set).unwrap_or(Term::MISS.into()));
            }
        }
        let getter = Fact::Named(Question::Getter, name.clone());
        if self.answer(&object, &getter).is_some() {
            let object = self.kept(object)?;
            let code = self.ask(&object, getter)?;
            self.scope().price += CALL + ARGUMENT;
            return self.inline(code as u32, vec![object], &[], inner);
        }
        let object = self.made(object)?;
        let (sample, key) = (self.sample(&object), name.key(Question::Read));
        let is_other = sample.is_some_and(|sample| {
            self.m.plain_attribute(sample, name).is_some()
                && self.m.quick_field(sample, key).is_none()
        });
        Some(Known::Term(Term::any(match self.has_been(is_other, &inner) {
            true => TermKind::Attribute(Box::new(object), name.clone()),
            false => TermKind::Field(Box::new(object), key),
        })))
    }
}
