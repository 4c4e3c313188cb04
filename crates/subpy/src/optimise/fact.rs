//! What a term assumes about a class. Classes can change, and each machine has its own, so a fact
//! is checked at each run; the machine remembers the answer until a class changes.

use std::sync::Arc;

use crate::runtime::{Key, Maker, Name, Question, Special};
use crate::stdlib::Attribute;
use crate::value::{Tag, Value};
use crate::{Machine, Type};

pub(crate) enum Fact {
    Named(Question, Arc<Attribute>),
    Special(Question, Special),
    /// The [`Arrangement`](crate::stdlib::Arrangement) for a call: its number in the program, its
    /// count of arguments and its keywords.
    Fields(u32, usize, Box<[Box<str>]>),
    /// That this code is its `__init__`, and these names its first slots. The answer is how many
    /// slots a new instance has.
    Init(u32, Vec<Arc<Attribute>>),
}

impl Fact {
    pub fn key(&self) -> Key {
        match self {
            Fact::Named(question, attribute) => attribute.key(*question),
            Fact::Special(question, which) => Key::new(*question, which.name().id),
            Fact::Fields(call, ..) => Key::new(Question::Fields, *call),
            Fact::Init(code, _) => Key::new(Question::Init, *code),
        }
    }

    /// The answer for an instance's class, or with `is_class` for the class that `subject` is.
    pub fn answer(&self, m: &mut Machine, subject: Value, is_class: bool) -> Option<u64> {
        let class = if is_class {
            Some(subject).filter(|it| it.tag == Tag::Class)
        } else {
            subject.class()
        }?;
        match self {
            Fact::Named(Question::Slot, attribute) => m.plain_slot(class, attribute),
            Fact::Named(question, attribute) => about_name(m, class, *question, attribute.name().0),
            Fact::Special(question, which) => about_name(m, class, *question, which.name()),
            Fact::Fields(_, count, keywords) => Some(m.arrangement(class, *count, keywords)?.0),
            Fact::Init(code, names) => {
                let Maker::Init(init) = m.plain_maker(class)? else { return None };
                let slots = m.first_slots(class);
                let is_in_order = names.iter().enumerate().all(|(at, name)| {
                    m.free_member(class, name.name().0).and_then(|it| it.writable()) == Some(at)
                });
                (init.extra() == *code && is_in_order && names.len() <= slots)
                    .then_some(slots as u64)
            }
        }
    }
}

fn about_name(m: &mut Machine, class: Value, question: Question, name: Name) -> Option<u64> {
    let member = m.free_member(class, name)?;
    let inside = |ty: Type| member.method().filter(|held| held.is_a(ty)).map(|held| m.seq(held)[0]);
    let function = match question {
        Question::Lacks => return (!member.is_defined()).then_some(0),
        Question::Getter => inside(Type::Property),
        Question::Static => inside(Type::StaticMethod),
        _ => member.method(),
    };
    function
        .filter(|function| function.tag == Tag::Function)
        .map(|function| function.extra().into())
}
