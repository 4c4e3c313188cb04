//! `object.name`: fields of records and named tuples, members of modules, and methods.

use std::convert::Infallible;

use crate::price::{COPIED_BYTES, OBJECT, VARIABLES};
use crate::runtime::{Found, Key, Name, Native, Owner, Part, Places, Question};
use crate::stdlib;
use crate::value::{Tag, Value};
use crate::{Library, Machine, Result, Type};

/// The widest named tuple that is searched for a field before that is paid for.
const MOST_SCANNED: usize = 32;

/// All that one attribute name can mean, worked out before running.
pub(crate) struct Attribute {
    text: Box<str>,
    /// The same wherever the source has this name.
    pub id: u32,
    /// The name as a string, for named tuples.
    name: Value,
    /// Its position in each of the library's record types.
    fields: Box<[Option<u16>]>,
    /// By the receiver's tag. Empty if no built-in method has the name.
    methods: Vec<Option<Native>>,
    /// The methods of this name that kinds of dict and set and native objects have of their own.
    of_kinds: Vec<(Type, Native)>,
    /// Its value in each type or module that has it.
    members: Vec<(Value, Value)>,
    /// The globals of this name in the program's own modules.
    pub places: Places,
}

impl Attribute {
    pub fn new(library: &'static Library, text: &str, name: Value) -> Attribute {
        let position =
            |record: &&crate::RecordType| record.fields.iter().position(|field| field.name == text);
        let fields =
            library.records.iter().map(|record| position(record).map(|at| at as u16)).collect();
        let mut attribute = Attribute {
            text: text.into(),
            id: Name::computed(text).id,
            name,
            fields,
            methods: Vec::new(),
            of_kinds: Vec::new(),
            members: Vec::new(),
            places: Places::default(),
        };
        for native @ Native { owner, .. } in stdlib::natives_named(text) {
            let (Owner::Methods(ty) | Owner::Statics(ty)) = owner else { continue };
            if owner == Owner::Methods(ty) && ty != Type::Object {
                attribute.of_kinds.extend(ty.tags().is_empty().then_some((ty, native)));
                attribute.methods.resize(Tag::COUNT, None);
                ty.tags().iter().for_each(|&tag| attribute.methods[tag as usize] = Some(native));
            }
            // Only methods are inherited: `defaultdict.fromkeys` would not make a plain dict.
            let inherits = |other: Type| owner == Owner::Methods(ty) && other.inherits(ty);
            let kin = Type::ALL.iter().filter(|&&other| other == ty || inherits(other));
            attribute.members.extend(kin.map(|other| (other.value(), native.value())));
        }
        for module in stdlib::module_names(library).filter_map(|name| stdlib::module(library, name))
        {
            attribute
                .members
                .extend(stdlib::member(library, module, text).map(|member| (module, member)));
        }
        attribute
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// With its string.
    #[inline(always)]
    pub fn name(&self) -> (Name<'_>, Value) {
        (Name { id: self.id, text: &self.text }, self.name)
    }

    pub fn key(&self, question: Question) -> Key {
        Key::new(question, self.id)
    }

    /// The built-in method that this name means on values of a tag, unless a field could hide it.
    pub fn method(&self, tag: usize) -> Option<&'static crate::Function> {
        self.methods.get(tag)?.filter(|_| tag != Tag::Tuple as usize).map(|method| method.function)
    }

    pub fn has_methods(&self) -> bool {
        !self.methods.is_empty()
    }

    /// Whether the tag of `receiver` is not enough to choose its method.
    #[inline(always)]
    pub fn goes_by_kind(m: &Machine, receiver: Value) -> bool {
        matches!(receiver.tag, Tag::Dict | Tag::Set) && m.table(receiver).kind.is_some()
    }

    /// The built-in method that this name means on `object`.
    pub fn method_on(&self, m: &Machine, object: Value) -> Option<Native> {
        let by_tag = self.methods.get(object.tag as usize).copied().flatten();
        let Some(kind) = m.kind_of(object) else { return by_tag };
        let own = self.of_kinds.iter().find(|&&(ty, _)| ty == kind).map(|&(_, method)| method);
        own.or(by_tag.filter(|_| kind.inherits(Type::Dict)))
    }

    fn member(&self, owner: Value) -> Option<Value> {
        self.members.iter().find(|(candidate, _)| candidate.is(owner)).map(|&(_, member)| member)
    }
}

impl Machine {
    /// Where the instances of `class` keep an attribute that is simply read from there, and above
    /// that the price of reading it.
    pub(crate) fn plain_slot(&mut self, class: Value, attribute: &Attribute) -> Option<u64> {
        let member = self.free_member(class, attribute.name().0)?;
        let Some(names) = self.part(class, Part::Fields).map(|names| self.seq(names)) else {
            return member.readable().map(|slot| slot as u64);
        };
        let names =
            Some(names).filter(|names| !member.is_defined() && names.len() <= MOST_SCANNED)?;
        let mut price = 0;
        let Ok(at) = self.field_among(names, attribute.name, |more| {
            price += more;
            Ok::<_, Infallible>(())
        });
        Some(at? as u64 | price << 32)
    }

    /// The position of a name among those of a named tuple's fields.
    fn field_among<E>(
        &self,
        names: &[Value],
        name: Value,
        mut pay: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Option<usize>, E> {
        pay(names.len() as u64 / VARIABLES)?;
        let found = names.iter().position(|field| field.is(name));
        if found.is_some() || name.tag != Tag::Str {
            return Ok(found);
        }
        // A class makes its own strings of long names.
        for (at, &field) in names.iter().enumerate().filter(|(_, field)| field.tag == Tag::Str) {
            let (field, name) = (self.str_of(field), self.str_of(name));
            pay(field.size().min(name.size()) as u64 / COPIED_BYTES)?;
            if *field == *name {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// The attribute and its price, if it is a value that is there to be read.
    /// [`Machine::quick_field`] then knows of it, if it is a field and free.
    #[inline(always)]
    pub(crate) fn plain_attribute(
        &mut self,
        object: Value,
        attribute: &Attribute,
    ) -> Option<(Value, u64)> {
        match self.recall(object, attribute.key(Question::Slot)) {
            Some(slot) => Some((self.slot_value(object, slot as u32 as usize)?, slot >> 32)),
            None => self.find_plain_attribute(object, attribute),
        }
    }

    #[inline(never)]
    fn find_plain_attribute(
        &mut self,
        object: Value,
        attribute: &Attribute,
    ) -> Option<(Value, u64)> {
        let shared = |m: &Machine| m.quick_shared(object, attribute.id).map(|value| (value, 0));
        let key = attribute.key(Question::Slot);
        let slot = match object.class() {
            Some(class) => match self.plain_slot(class, attribute) {
                Some(slot) => slot,
                None => return shared(self),
            },
            _ if object.tag == Tag::Record => attribute.fields[object.extra() as usize]?.into(),
            _ if object.tag == Tag::Class => return shared(self),
            _ if attribute.text.starts_with("__") => return None,
            _ => return self.quick_global(object, &attribute.places).map(|value| (value, 0)),
        };
        let price = slot >> 32;
        self.remember(object, if price == 0 { attribute.key(Question::Read) } else { key }, slot);
        self.slot_value(object, slot as u32 as usize).map(|value| (value, price))
    }

    #[inline(always)]
    pub(crate) fn attribute(&mut self, object: Value, attribute: &Attribute) -> Result<Value> {
        self.may_run_script([object]);
        if let Some(at) = self.recall(object, attribute.key(Question::Read))
            && object.tag == Tag::Record
        {
            return self.field(object, at as usize);
        }
        if let Some((value, price)) = self.plain_attribute(object, attribute) {
            return self.pay(price).map(|()| value);
        }
        let found = self.find_attribute(object, attribute)?;
        self.as_value(found)
    }

    /// As `attribute`, but a method of the script's is not bound.
    #[inline(never)]
    pub(crate) fn find_attribute(&mut self, object: Value, attribute: &Attribute) -> Result<Found> {
        match self.class_attribute(object, attribute.name())? {
            Some(found) => Ok(found),
            None => self.builtin_attribute(object, attribute).map(Found::Value),
        }
    }

    #[inline(always)]
    fn builtin_attribute(&mut self, object: Value, attribute: &Attribute) -> Result<Value> {
        if object.tag == Tag::Record
            && let Some(at) = attribute.fields[object.extra() as usize]
        {
            return self.field(object, at.into());
        }
        if let Some(names) = object.class().map(|class| self.seq(self.seq(class)[1]))
            && let Some(at) = self.field_among(names, attribute.name, |price| self.pay(price))?
        {
            return Ok(self.seq(object)[at]);
        }
        self.other_attribute(object, attribute)
    }

    #[inline(never)]
    fn other_attribute(&mut self, object: Value, attribute: &Attribute) -> Result<Value> {
        if object.own_module().is_some() {
            let global = self.quick_global(object, &attribute.places);
            return global.map_or_else(|| self.module_attribute(object, &attribute.text), Ok);
        }
        if let Some(member) = attribute.member(object) {
            return Ok(member);
        }
        let class = object.class().or(Some(object)
            .filter(|&it| it.tag == Tag::Class && self.part(it, Part::Fields).is_some()));
        let (whole, object) = (object, object.plain());
        let method = attribute
            .method_on(self, object)
            .filter(|_| class.is_some() || !attribute.text.starts_with('_'));
        if let Some(method) = method {
            self.pay(OBJECT)?;
            return self.row(Tag::Method, method.id, &[object]);
        }
        let found = match (object.tag, &*attribute.text) {
            (Tag::Range, "start") => Some(self.seq(object)[0]),
            (Tag::Range, "stop") => Some(self.seq(object)[1]),
            (Tag::Range, "step") => Some(self.seq(object)[2]),
            (Tag::Deque, "maxlen") => {
                Some(self.deque(object).maxlen.map_or(Value::NONE, |most| Value::int(most as i64)))
            }
            (Tag::Dict, "default_factory") => {
                Some(self.table(object).factory).filter(|factory| !factory.is_unset())
            }
            (Tag::Bound, _) if self.seq(object)[0].is_a(Type::Cached) => {
                return self.other_attribute(self.seq(object)[0], attribute);
            }
            (Tag::Method, name) => self.object_field(object, name),
            (Tag::Dict | Tag::Short | Tag::Str, _) => attribute.member(self.type_of(object)),
            (_, "_fields") => class.map(|class| self.seq(class)[1]),
            (Tag::Class, _) => class.and(attribute.member(Type::Tuple.value())),
            _ => None,
        };
        found.map_or_else(|| self.no_attribute(whole, attribute.name), Ok)
    }
}
