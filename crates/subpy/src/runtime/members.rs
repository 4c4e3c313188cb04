//! What a name means in a class, and the cache that makes finding it one comparison.
//!
//! Nodes are shared by all machines, so the cache is the machine's. A hit and a miss cost the same
//! fuel.

use std::ops::RangeInclusive;

use super::Machine;
use super::class::{Flag, Part};
use super::shortcuts::Shortcuts;
use crate::error::Result;
use crate::heap::{hash_immediate, hash_text};
use crate::price::{BASES, NAME_SEARCH, VARIABLES};
use crate::types::Type;
use crate::value::{Tag, Value};

/// The cache starts with the first, and grows while entries drive each other out.
const ENTRIES: RangeInclusive<usize> = 1 << 10..=1 << 16;
/// The top bits of a key count how often the cache has been emptied.
const EPOCH: u64 = 1 << 54;
const NOWHERE: u32 = u32::MAX;

/// The name of an attribute.
#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    /// The same wherever the source has this name.
    pub id: u32,
    pub text: &'a str,
}

impl<'a> Name<'a> {
    /// No class holds a longer name, so finding one takes a bounded time.
    pub const MOST_BYTES: usize = 200;
    /// Names a slot that the interpreter keeps for itself.
    pub const HIDDEN: Value = Value::short("");
    const COMPUTED: u32 = (EPOCH >> 32) as u32 - 1;

    /// One that the script has worked out as it ran, as for `getattr`.
    pub fn computed(text: &'a str) -> Name<'a> {
        Name { id: Name::COMPUTED, text }
    }
}

/// What one name means in one class.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    key: u64,
    /// What the class defines, if that is a method or an enum's member, which seldom change.
    steady: Value,
    /// The slot, if reading or writing it takes nothing more.
    read: u32,
    write: u32,
    slot: u32,
    /// The dict of the class that defines the name, and its position there.
    owner: u32,
    index: u32,
    /// The price of looking through the bases.
    toll: u32,
}

impl Member {
    const NONE: Member = Member {
        key: 0,
        steady: Value::UNSET,
        read: NOWHERE,
        write: NOWHERE,
        slot: NOWHERE,
        owner: NOWHERE,
        index: 0,
        toll: 0,
    };

    /// Where instances keep it.
    #[inline(always)]
    pub fn slot(&self) -> Option<usize> {
        (self.slot != NOWHERE).then_some(self.slot as usize)
    }

    /// Its slot, if reading that takes nothing more.
    pub fn readable(&self) -> Option<usize> {
        (self.read != NOWHERE).then_some(self.read as usize)
    }

    /// Its slot, if writing that takes nothing more.
    pub fn writable(&self) -> Option<usize> {
        (self.write != NOWHERE).then_some(self.write as usize)
    }

    /// The method that it means, unless an instance could hide that.
    pub fn method(&self) -> Option<Value> {
        Some(self.steady).filter(|method| self.slot == NOWHERE && !method.is_unset())
    }

    /// Whether the class or a base defines it.
    pub fn is_defined(&self) -> bool {
        self.owner != NOWHERE
    }
}

/// Empty until a script has a class.
#[derive(Default)]
pub(super) struct MemberCache {
    /// How many entries have been driven out since it last grew.
    evictions: usize,
    entries: Vec<Member>,
    epoch: u64,
    pub shortcuts: Shortcuts,
    /// The script has a class that may define methods.
    pub has_classes: bool,
}

impl MemberCache {
    /// Must follow any change to the names in a class, and any collection that may free a class.
    pub fn forget(&mut self) {
        self.shortcuts.forget();
        self.epoch = self.epoch.wrapping_add(EPOCH);
        if self.epoch == 0 {
            self.entries.fill(Member::NONE);
        }
    }

    /// `class` is its handle plus 1, as its instances have it. The limits on source keep an id
    /// below the epoch.
    #[inline(always)]
    fn place(&self, id: u32, class: u32) -> (usize, u64) {
        let key = (u64::from(id) << 32 | u64::from(class)) ^ self.epoch;
        (
            id.wrapping_add(class.wrapping_mul(397)) as usize & self.entries.len().wrapping_sub(1),
            key,
        )
    }

    #[inline(always)]
    fn add(&mut self, id: u32, class: u32, member: Member) {
        let len = self.entries.len();
        if self.evictions >= len && len < *ENTRIES.end() {
            (self.entries, self.evictions) =
                (vec![Member::NONE; (4 * len).max(*ENTRIES.start())], 0);
        }
        let (at, key) = self.place(id, class);
        let is_current = |other: &Member| (other.key ^ key) < EPOCH && other.key != 0;
        let displaced = std::mem::replace(&mut self.entries[at], member);
        if is_current(&displaced) {
            self.evictions += usize::from(is_current(&self.entries[at ^ 1]));
            self.entries[at ^ 1] = displaced;
        }
    }

    #[inline(always)]
    fn get(&self, id: u32, class: u32) -> Option<&Member> {
        let (at, key) = self.place(id, class);
        self.entries.get(at).filter(|member| member.key == key)
    }
}

impl Machine {
    /// What a name means in a class, unless finding that out has a price.
    #[inline]
    pub(crate) fn free_member(&mut self, class: Value, name: Name) -> Option<Member> {
        Some(self.member_unpaid(class, name)).filter(|member| member.toll == 0)
    }

    /// Whether `instance` is one, and finding that its class does not define the name is free.
    #[inline]
    pub(crate) fn lacks(&mut self, instance: Value, name: Name) -> bool {
        let class = instance.class().filter(|_| instance.tag == Tag::Instance);
        class.and_then(|class| self.free_member(class, name)).is_some_and(|it| !it.is_defined())
    }

    /// The method that `object.name` means, if that is known already and costs nothing.
    #[inline(always)]
    pub(crate) fn quick_method(&self, object: Value, id: u32) -> Option<Value> {
        let member =
            self.members.get(id, object.extra()).filter(|_| object.tag == Tag::Instance)?;
        (member.slot == NOWHERE && member.toll == 0).then_some(member.steady)
    }

    /// `object.name`, if that is simply a value that its class, or itself as a class, defines.
    #[inline(always)]
    pub(crate) fn quick_shared(&self, object: Value, id: u32) -> Option<Value> {
        let class = match object.tag {
            Tag::Class => object.handle() + 1,
            Tag::Instance => object.extra(),
            _ => return None,
        };
        let member = self
            .members
            .get(id, class)
            .filter(|member| member.slot == NOWHERE && member.toll == 0)?;
        self.class_value(member).filter(|value| !matches!(value.tag, Tag::Function | Tag::Method))
    }

    /// Whether it is known at no cost that the class of an instance does not define this name.
    #[inline(always)]
    pub(crate) fn quick_lacks(&self, instance: Value, id: u32) -> bool {
        self.members
            .get(id, instance.extra())
            .is_some_and(|member| member.owner == NOWHERE && member.toll == 0)
    }

    /// Whether the script may have an object with methods.
    pub(crate) fn has_used_classes(&self) -> bool {
        self.members.has_classes
    }

    /// What the class or a base defines by that name.
    #[inline(always)]
    pub(crate) fn class_value(&self, member: &Member) -> Option<Value> {
        if !member.steady.is_unset() {
            return Some(member.steady);
        }
        let owner = (member.owner != NOWHERE).then(|| Value::object(Tag::Dict, member.owner, 0))?;
        Some(self.table(owner).entry(member.index as usize).value())
    }

    #[inline(always)]
    pub(crate) fn member(&mut self, class: Value, name: Name) -> Result<Member> {
        let member = self.member_unpaid(class, name);
        self.pay(member.toll.into()).map(|()| member)
    }

    #[inline(always)]
    fn member_unpaid(&mut self, class: Value, name: Name) -> Member {
        match self.members.get(name.id, class.handle() + 1) {
            Some(&known) => known,
            None => self.find_member(class, name),
        }
    }

    #[inline(never)]
    fn find_member(&mut self, class: Value, name: Name) -> Member {
        let (at, key) = self.members.place(name.id, class.handle() + 1);
        // Two that want one place would otherwise drive each other out at full cost.
        if self.members.entries.get(at ^ 1).is_some_and(|other| other.key == key) {
            self.members.entries.swap(at, at ^ 1);
            return self.members.entries[at];
        }
        let depth = self.part(class, Part::Depth).map_or(0, |depth| depth.bits);
        let mut member = Member { key, toll: (depth / BASES) as u32, ..Member::NONE };
        let hash = self.hash_if_short(name.text);
        let defined = self.lineage(class).find_map(|class| {
            let attributes = self.part(class, Part::Attributes)?;
            Some((attributes, self.find_hashed(attributes, name.text, hash?)?))
        });
        // A slot hides what a base defines, with an entry that has no value.
        let defined = defined
            .filter(|&(attributes, at)| !self.table(attributes).entry(at).value().is_unset())
            .map(|(attributes, at)| (attributes.handle(), at as u32));
        (member.owner, member.index) = defined.unwrap_or((NOWHERE, 0));
        member.steady = self
            .class_value(&member)
            .filter(|&value| self.is_steady(class, value))
            .unwrap_or_default();
        let is_quick = match self.part(class, Part::Fields) {
            // Any other field is found the way that it is paid for.
            Some(fields) if defined.is_none() && (self.seq(fields).len() as u64) < VARIABLES => {
                let is_it =
                    |field: &Value| field.tag == Tag::Short && *self.str_of(*field) == *name.text;
                member.slot =
                    self.seq(fields).iter().position(is_it).map_or(NOWHERE, |at| at as u32);
                true
            }
            Some(_) => false,
            None => {
                let layout = self.sure_part(class, Part::Layout);
                let slot = hash.and_then(|hash| self.find_hashed(layout, name.text, hash));
                member.slot = slot.map_or(NOWHERE, |slot| slot as u32);
                !self.class_value(&member).is_some_and(|value| value.is_a(Type::Property))
            }
        };
        if name.id == Name::COMPUTED {
            return Member { toll: NAME_SEARCH as u32 + depth as u32, ..member };
        }
        if is_quick && member.toll == 0 && member.slot != NOWHERE {
            let is_frozen = self.lineage(class).any(|class| self.has_flag(class, Flag::Frozen));
            member.read = member.slot;
            let is_args = name.text == "args" && self.error_kind(class).is_some();
            member.write =
                if is_frozen || is_args || self.is_enum(class) { NOWHERE } else { member.slot };
        }
        self.members.add(name.id, class.handle() + 1, member);
        member
    }

    /// Whether the cache may hold this attribute of a class itself, and not only its place.
    fn is_steady(&self, class: Value, value: Value) -> bool {
        matches!(value.tag, Tag::Function | Tag::Method)
            || (self.is_enum(class) && self.class_of(value).is_some())
    }

    pub(super) fn hash_name(&self, name: &str) -> u32 {
        match name.len() {
            ..=Value::SHORT_MAX => hash_immediate(self.hasher(), Value::short(name)),
            _ => hash_text(self.hasher(), name),
        }
    }

    /// The position of a name in one of a class's dicts.
    pub(crate) fn find_name(&self, dict: Value, name: &str) -> Option<usize> {
        self.find_hashed(dict, name, self.hash_if_short(name)?)
    }

    /// Unless it is too long for a class to hold.
    #[inline(always)]
    fn hash_if_short(&self, name: &str) -> Option<u32> {
        (name.len() <= Name::MOST_BYTES).then(|| self.hash_name(name))
    }

    #[inline(always)]
    fn find_hashed(&self, dict: Value, name: &str, hash: u32) -> Option<usize> {
        let is_it = |key| self.text(key).is_some_and(|key| key.as_bytes() == name.as_bytes());
        self.table(dict).find(hash, |entry| entry.hash == hash && is_it(entry.key()))
    }
}
