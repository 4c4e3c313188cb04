//! Where each field of a dataclass or a named tuple comes from in one call, and what that costs.

use super::data_methods::{Field, listed_fields};
use crate::arity::Arity;
use crate::price::{CALL, ITEM};
use crate::runtime::{MOST_DIRECT, Maker, Part, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Type, stdlib};

const MOST_FIELDS: usize = 12;
const DEFAULT: u64 = 14;
const NEW_LIST: u64 = 15;

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Argument(usize),
    /// [`Machine::field_default`]
    Default,
    NewList,
}

/// In one number, so that it can be remembered and compared. Each field has four bits, and above
/// those are their count, the count of slots, and whether it is a tuple.
#[derive(Clone, Copy)]
pub(crate) struct Arrangement(pub u64);

impl Arrangement {
    pub fn origins(self) -> impl ExactSizeIterator<Item = Origin> {
        (0..(self.0 >> 48 & 15) as u32).map(move |at| match self.0 >> (4 * at) & 15 {
            DEFAULT => Origin::Default,
            NEW_LIST => Origin::NewList,
            nth => Origin::Argument(nth as usize),
        })
    }

    pub fn slots(self) -> usize {
        (self.0 >> 52 & 31) as usize
    }

    pub fn tag(self) -> Tag {
        if self.0 >> 57 == 1 { Tag::Tuple } else { Tag::Instance }
    }

    /// What the general way pays, besides the call and the object.
    pub fn price(self, keywords: &[Box<str>]) -> u64 {
        let fields = self.origins().len() as u64;
        let searches = match self.tag() {
            Tag::Tuple => keywords.iter().map(|name| fields * (1 + name.len() as u64 / 64)).sum(),
            _ => keywords.len() as u64 * fields / 2 * ITEM,
        };
        let lists = self.origins().filter(|origin| matches!(origin, Origin::NewList)).count();
        let list = CALL + stdlib::constructor(Type::List).map_or(0, |list| list.price);
        fields * ITEM + searches + lists as u64 * list
    }
}

impl Machine {
    /// For a call with `count` arguments, of which the last are named by `keywords`, unless it does
    /// more than fill the fields.
    pub(crate) fn arrangement(
        &mut self,
        class: Value,
        count: usize,
        keywords: &[Box<str>],
    ) -> Option<Arrangement> {
        let Maker::Fields(tag, len @ ..=MOST_FIELDS) = self.plain_maker(class)? else {
            return None;
        };
        self.free_member(class, Special::POST_INIT.name()).filter(|it| !it.is_defined())?;
        let (names, factories): (Vec<_>, Vec<_>) = match self.part(class, Part::Fields) {
            Some(names) => self.seq(names).iter().map(|&name| (name, Value::UNSET)).unzip(),
            None => {
                let parts = |field| (Field::Name.of(self, field), Field::Factory.of(self, field));
                listed_fields(self, class).into_iter().map(parts).unzip()
            }
        };
        let given = count - keywords.len();
        let mut origins: Vec<_> = (0..len).map(|at| (at < given).then_some(at as u64)).collect();
        let position = |key: &str| names.iter().position(|&name| *self.str_of(name) == *key);
        let place = |nth, at: usize| origins[at] = Some((given + nth) as u64);
        Arity::plain(len, 0, false)
            .bind(given, keywords.iter().map(|key| position(key)), place)
            .ok()?;
        let is_row = tag == Tag::Tuple || (given == len && len <= MOST_DIRECT);
        let slots = if is_row { len } else { self.first_slots(class) };
        let mut bits =
            (len as u64) << 48 | (slots as u64) << 52 | u64::from(tag == Tag::Tuple) << 57;
        for (at, (origin, factory)) in origins.into_iter().zip(factories).enumerate() {
            let otherwise = || match factory.is_unset() {
                true => self.field_default(class, at).map(|_| DEFAULT),
                false => factory.is(Type::List.value()).then_some(NEW_LIST),
            };
            bits |= origin.or_else(otherwise)? << (4 * at);
        }
        Some(Arrangement(bits))
    }

    /// That of the field at a position, if `class` is a class that has one.
    pub(crate) fn field_default(&self, class: Value, at: usize) -> Option<Value> {
        let class = Some(class).filter(|class| class.tag == Tag::Class)?;
        if let Some(names) = self.part(class, Part::Fields) {
            let defaults = self.seq(self.part(class, Part::Defaults)?);
            return defaults
                .get((at + defaults.len()).checked_sub(self.seq(names).len())?)
                .copied();
        }
        let fields = self.part(class, Part::Members).filter(|_| !self.is_enum(class))?;
        let fields = self.table(fields).iter().map(|entry| entry.value()).take(2 * MOST_FIELDS);
        let field = fields.filter(|field| !field.is_none()).nth(at)?;
        Some(Field::Default.of(self, field)).filter(|default| !default.is_unset())
    }
}
