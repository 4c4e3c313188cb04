//! Classes and their instances, as rows in the heap.
//!
//! An instance has a slot for each name that any instance of its class has been given so far.

use super::{Machine, Name};
use crate::error::{ErrorKind, Result};
use crate::heap::Entry;
use crate::price::{
    CLASS, CLASS_CHANGE, ENTRY, ENTRY_SIZE, MAX_BASES, OBJECT, OBJECT_SIZE, SLOT_SIZE,
};
use crate::refuse;
use crate::types::Type;
use crate::value::{Tag, Value};

/// The slots of a class. One that `namedtuple` made has only the first three until it needs more.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Name,
    /// A named tuple's field names, and the defaults of the last of them.
    Fields,
    Defaults,
    /// A dict of what the class itself defines.
    Attributes,
    /// A dict whose keys name the slots of an instance, in order.
    Layout,
    /// The base, if that is a class too.
    Base,
    /// The built-in type or exception at the end of the line of bases.
    Origin,
    /// How many bases there are in that line.
    Depth,
    Flags,
    /// A tuple of the names that its body annotates. That of a `ClassVar` is in a tuple of its own.
    Annotated,
    /// Its name with those of the functions and classes around it.
    Path,
    /// An enum's members, or a dataclass's fields.
    Members,
    /// An enum's members by their values.
    ByValue,
    /// A list of the names of the abstract methods that it has yet to define, unless there are none.
    Abstract,
}

const PARTS: usize = Part::Abstract as usize + 1;
/// A new instance has room for so many of its class's slots, and grows if it needs more.
const FIRST_SLOTS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    /// It has `__slots__`, as all its bases have.
    Closed,
    /// It is a frozen dataclass.
    Frozen,
    /// Only the instances of its origin have it, and to a script it is that origin.
    StandIn,
    /// It is a dataclass whose fields are the first slots, with no property among its attributes.
    InOrder,
}

/// The classes of the instances of built-in types, each made when it is first needed.
#[derive(Default)]
pub(super) struct StandIns(pub Vec<Value>);

impl Machine {
    /// The class of an instance, a member of an enum or a named tuple.
    #[inline(always)]
    pub(crate) fn class_of(&self, value: Value) -> Option<Value> {
        match value.tag {
            Tag::IntMember => self.seq(value)[0].class(),
            _ => value.class(),
        }
    }

    /// Whether `value` has a class that may define special methods.
    #[inline(always)]
    pub(crate) fn is_object(&self, value: Value) -> bool {
        match value.tag {
            Tag::Instance | Tag::IntMember => true,
            Tag::Tuple => value.class().is_some_and(|class| self.seq(class).len() == PARTS),
            _ => false,
        }
    }

    /// Unless the class has nothing there.
    #[inline(always)]
    pub(crate) fn part(&self, class: Value, part: Part) -> Option<Value> {
        self.seq(class).get(part as usize).copied().filter(|value| !value.is_unset())
    }

    /// For a part that every opened class has.
    #[inline(always)]
    pub(crate) fn sure_part(&self, class: Value, part: Part) -> Value {
        self.seq(class)[part as usize]
    }

    pub(crate) fn set_part(&mut self, class: Value, part: Part, value: Value) {
        self.seq_mut(class)[part as usize] = value;
    }

    #[inline(always)]
    pub(crate) fn has_flag(&self, class: Value, flag: Flag) -> bool {
        self.part(class, Part::Flags).is_some_and(|flags| flags.bits >> flag as u32 & 1 == 1)
    }

    pub(crate) fn set_flag(&mut self, class: Value, flag: Flag, is_set: bool) {
        let others = self.sure_part(class, Part::Flags).i64() & !(1 << flag as u32);
        self.set_part(class, Part::Flags, Value::int(others | i64::from(is_set) << flag as u32));
        self.members.forget();
    }

    #[inline(always)]
    pub(crate) fn origin(&self, class: Value) -> Value {
        self.part(class, Part::Origin).unwrap_or(Type::Tuple.value())
    }

    /// Whether `value` is `Enum`'s or `IntEnum`'s subclass.
    #[inline(always)]
    pub(crate) fn is_enum(&self, value: Value) -> bool {
        value.tag == Tag::Class && self.part(value, Part::ByValue).is_some()
    }

    /// The nearest built-in exception that `ty` is or comes from.
    pub(crate) fn error_kind(&self, ty: Value) -> Option<ErrorKind> {
        ErrorKind::from_value(if ty.tag == Tag::Class { self.origin(ty) } else { ty })
    }

    /// The class itself, and then each of its bases that is a class.
    pub(crate) fn lineage(&self, class: Value) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(class), |&class| self.part(class, Part::Base))
    }

    /// A rooted class with nothing of its own yet. `base` is a class, or a built-in that can be one.
    pub(crate) fn new_class(&mut self, name: Value, base: Value) -> Result<Value> {
        self.pay(CLASS)?;
        let class = self.row(Tag::Class, 0, &[name, Value::UNSET, Value::UNSET])?;
        self.root(class);
        self.open_class(class)?;
        if base.tag != Tag::Class {
            self.set_part(class, Part::Origin, base);
            if base.tag == Tag::ErrorType {
                self.slot_for(class, Value::short("args"))?;
            } else if base.is(Type::IntEnum.value()) {
                self.slot_for(class, Name::HIDDEN)?;
            }
            return Ok(class);
        }
        self.open_class(base)?;
        let depth = self.sure_part(base, Part::Depth).i64() + 1;
        if depth > MAX_BASES.into() {
            return refuse!(
                self,
                RecursionError,
                "a class has more than {MAX_BASES} bases above it"
            );
        }
        let layout = self.copy_table(self.sure_part(base, Part::Layout))?;
        for part in [Part::Fields, Part::Defaults, Part::Origin] {
            self.set_part(class, part, self.sure_part(base, part));
        }
        self.set_part(class, Part::Layout, layout);
        self.set_part(class, Part::Base, base);
        self.set_part(class, Part::Depth, Value::int(depth));
        Ok(class)
    }

    /// Gives all its parts to a class that has only the first three.
    pub(crate) fn open_class(&mut self, class: Value) -> Result<()> {
        if self.seq(class).len() < PARTS {
            self.members.has_classes = true;
            self.request_slots(0, PARTS as u64)?;
            self.seq_mut(class).resize(PARTS, Value::UNSET);
            for part in [Part::Attributes, Part::Layout] {
                let dict = self.new_table(Tag::Dict)?;
                self.set_part(class, part, dict);
            }
            self.set_part(class, Part::Origin, Type::Tuple.value());
            self.set_part(class, Part::Depth, Value::int(0));
            self.set_part(class, Part::Flags, Value::int(0));
        }
        Ok(())
    }

    /// The class of the instances of `object` or of a built-in exception.
    pub(crate) fn stand_in(&mut self, origin: Value) -> Result<Value> {
        if let Some(&known) = self.stand_ins.0.iter().find(|&&class| self.origin(class).is(origin))
        {
            return Ok(known);
        }
        let class = self.scoped(|m| {
            let name = m.str(&m.name_of_type(origin))?;
            m.new_class(name, origin)
        })?;
        self.set_flag(class, Flag::StandIn, true);
        self.set_flag(class, Flag::Closed, origin.tag != Tag::ErrorType);
        self.stand_ins.0.push(class);
        Ok(class)
    }

    /// How many slots a new instance has.
    #[inline(always)]
    pub(crate) fn first_slots(&self, class: Value) -> usize {
        self.table(self.sure_part(class, Part::Layout)).len().min(FIRST_SLOTS)
    }

    /// An instance with no attributes.
    #[inline(always)]
    pub(crate) fn new_instance(&mut self, class: Value) -> Result<Value> {
        let slots = self.first_slots(class);
        self.pay(OBJECT)?;
        self.request(OBJECT_SIZE + slots as u64 * SLOT_SIZE)?;
        let (handle, row) = self.heap.claim_row(Tag::Instance, slots);
        row.extend(std::iter::repeat_n(Value::UNSET, slots));
        Ok(Value::object(Tag::Instance, handle, class.handle() + 1))
    }

    /// The value in a slot of an instance, if it has one.
    #[inline(always)]
    pub(crate) fn slot_value(&self, instance: Value, slot: usize) -> Option<Value> {
        self.seq(instance).get(slot).copied().filter(|value| !value.is_unset())
    }

    pub(crate) fn set_slot(&mut self, instance: Value, slot: usize, value: Value) -> Result<()> {
        if let Some(more @ 1..) = (slot + 1).checked_sub(self.seq(instance).len()) {
            self.pay_items(more)?;
            self.request_slots(0, more as u64)?;
            self.seq_part_mut(instance, 0..0).resize(slot + 1, Value::UNSET);
        }
        self.set_nth(instance, slot, value);
        Ok(())
    }

    /// The slot of the instances of `class` for a name, which gets one if it is new.
    pub(crate) fn slot_for(&mut self, class: Value, name: Value) -> Result<usize> {
        self.define_in(self.sure_part(class, Part::Layout), name, Value::NONE)
    }

    /// Sets an attribute of an instance, whatever its class would say to that.
    pub(crate) fn store(&mut self, instance: Value, name: Value, value: Value) -> Result<()> {
        let class = self.class_of(instance).expect("an instance has a class");
        let slot = self.slot_for(class, name)?;
        self.set_slot(instance, slot, value)
    }

    /// An attribute that the instance itself holds.
    pub(crate) fn stored(&self, instance: Value, name: &str) -> Option<Value> {
        let layout = self.part(self.class_of(instance)?, Part::Layout)?;
        self.slot_value(instance, self.find_name(layout, name)?)
    }

    /// The names and values that an instance holds. A name that no script can write is left out.
    pub(crate) fn stored_all(&self, instance: Value) -> impl Iterator<Item = (Value, Value)> {
        let layout = self.class_of(instance).and_then(|class| self.part(class, Part::Layout));
        let names = layout.into_iter().flat_map(|layout| self.table(layout).iter().map(Entry::key));
        let fields = names.zip(self.seq(instance).iter().copied());
        fields.filter(|(name, value)| !value.is_unset() && !name.is(Name::HIDDEN))
    }

    /// Sets an attribute of an opened class, whatever it would say to that.
    pub(crate) fn define_attribute(
        &mut self,
        class: Value,
        name: Value,
        value: Value,
    ) -> Result<()> {
        let attributes = self.sure_part(class, Part::Attributes);
        let old = self.find_name(attributes, &self.str_of(name));
        let old = old.map(|at| self.table(attributes).entry(at).value());
        if old.into_iter().chain([value]).any(|value| value.is_a(Type::Property)) {
            self.pay(CLASS_CHANGE)?;
            self.set_flag(class, Flag::InOrder, false);
        }
        if old.is_some_and(|old| {
            matches!(old.tag, Tag::Function | Tag::Method | Tag::Unset)
                || self.part(class, Part::ByValue).is_some()
        }) {
            self.pay(CLASS_CHANGE)?;
            self.members.forget();
        }
        let at = self.define_in(attributes, name, value)?;
        self.set_value(attributes, at, value);
        Ok(())
    }

    /// What an opened class itself defines by this name.
    pub(crate) fn defined(&self, class: Value, name: &str) -> Option<Value> {
        let attributes = self.part(class, Part::Attributes)?;
        let value = self.table(attributes).entry(self.find_name(attributes, name)?).value();
        Some(value).filter(|value| !value.is_unset())
    }

    /// Removes what the class itself defines, and tells whether there was anything.
    pub(crate) fn undefine(&mut self, class: Value, name: &str) -> Result<bool> {
        let Some(attributes) = self.part(class, Part::Attributes) else { return Ok(false) };
        let Some(at) = self.find_name(attributes, name) else { return Ok(false) };
        self.pay(ENTRY + CLASS_CHANGE)?;
        self.remove_entry(attributes, at);
        self.members.forget();
        Ok(true)
    }

    /// The position of a name in one of a class's dicts, to which it is added if it is new.
    fn define_in(&mut self, dict: Value, name: Value, value: Value) -> Result<usize> {
        let text = self.str_of(name);
        if let Some(at) = self.find_name(dict, &text) {
            return Ok(at);
        }
        if text.size() > Name::MOST_BYTES {
            return refuse!(
                self,
                AttributeError,
                "the name of an attribute is longer than {most} bytes",
                most = Name::MOST_BYTES
            );
        }
        self.pay(CLASS_CHANGE)?;
        self.add_name(dict, name, value)?;
        self.members.forget();
        Ok(self.table(dict).previous(usize::MAX).expect("it was just added"))
    }

    /// Adds a string to a dict of other strings.
    pub(super) fn add_name(&mut self, dict: Value, name: Value, value: Value) -> Result<()> {
        let entry = Entry::new(name, value, self.hash_name(&self.str_of(name)));
        self.pay(ENTRY)?;
        self.request(ENTRY_SIZE)?;
        self.push_entry(dict, entry);
        Ok(())
    }
}
