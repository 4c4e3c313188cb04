//! The error for an attribute that is not there.

use subpy_syntax::Speller;

use crate::advice::{self, left_out};
use crate::error::{Error, cut};
use crate::runtime::{Part, Special};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Result, Type, fail, msg, stdlib};

/// The most names of one class that a hint looks at.
const MOST_KNOWN: usize = 32;

impl Machine {
    #[cold]
    pub(super) fn no_attribute<T>(&self, object: Value, string: Value) -> Result<T> {
        let name = cut(&self.str_of(string));
        let failed: Result<T> = match object.tag {
            Tag::Module => {
                let module = stdlib::module_name(self.library(), object);
                fail!(self, AttributeError, "module '{module}' has no attribute '{name}'")
            }
            Tag::Class => fail!(
                self,
                AttributeError,
                "type object '{}' has no attribute '{name}'",
                self.name_of_type(object)
            ),
            _ => fail!(
                self,
                AttributeError,
                "'{ty}' object has no attribute '{name}'",
                ty = self.type_name(object)
            ),
        };
        if self.has_in_python(object, &name) {
            self.refusal();
        }
        failed.map_err(|_| self.word_later([object, string], Machine::word_no_attribute))
    }

    /// Whether CPython may have found it, so that no script may go on as if it were not there.
    fn has_in_python(&self, object: Value, name: &str) -> bool {
        let object = if object.is_a(Type::Super) { self.seq(object)[1] } else { object };
        let ty = if object.is_type() { object } else { self.type_of(object) };
        let origin = if ty.tag == Tag::Class { self.origin(ty) } else { ty };
        let is_dunder = name.starts_with("__") && name.ends_with("__");
        // The types that CPython writes in C have no private names.
        let is_plain = matches!(
            Type::from_value(ty),
            Some(
                Type::None
                    | Type::Bool
                    | Type::Int
                    | Type::Float
                    | Type::Str
                    | Type::List
                    | Type::Tuple
                    | Type::Dict
                    | Type::Set
            )
        );
        let is_inner = is_dunder || (name.starts_with('_') && !is_plain);
        match Type::from_value(origin) {
            _ if object.tag == Tag::Module => {
                name.starts_with('_')
                    || left_out::has(stdlib::module_name(self.library(), object), name)
            }
            _ if object.is_type() && (is_dunder || name == "mro") && !Special::is_one(name) => true,
            _ if object.is_type() && self.describes(object, origin, name) => true,
            Some(Type::Object | Type::Abc) => is_dunder && !Special::is_one(name),
            Some(Type::IntEnum)
                if object.is_type() && matches!(name, "bit_length" | "is_integer") =>
            {
                true
            }
            Some(Type::IntEnum | Type::Bool) => is_inner || left_out::has("int", name),
            Some(ty) => {
                is_inner
                    || left_out::has(ty.name(), name)
                    || (object.tag == Tag::Iterator && left_out::has("generator", name))
            }
            None if origin.tag == Tag::ErrorType => {
                (is_dunder && !Special::is_one(name))
                    || left_out::has("Exception", name)
                        && self.class_of(object).is_none_or(|class| {
                            self.has_flag(class, crate::runtime::Flag::StandIn)
                                || name.contains('_')
                        })
            }
            None => is_dunder,
        }
    }

    /// Whether in CPython a type has `name` only to describe that attribute of its instances.
    fn describes(&self, ty: Value, origin: Value, name: &str) -> bool {
        let names = match Type::from_value(origin) {
            Some(Type::Tuple) if ty.tag == Tag::Class => {
                let fields = self.part(ty, Part::Fields).map_or(&[][..], |it| self.seq(it));
                // Looking through many would not be paid for.
                return fields.len() > MOST_KNOWN
                    || fields.iter().any(|&it| *self.str_of(it) == *name);
            }
            Some(Type::Range) => Type::Slice.fields(),
            Some(Type::Deque) => &["maxlen"],
            Some(Type::DefaultDict) => &["default_factory"],
            Some(Type::Items) => &["isdisjoint"],
            Some(other) => other.fields(),
            None if origin.is(ErrorKind::StopIteration.value()) => &["args", "value"],
            None => &["args"],
        };
        names.contains(&name)
    }

    fn word_no_attribute(&self, [object, name]: [Value; 2], error: &mut Error) {
        let own = self.class_of(object).or(Some(object).filter(|it| it.tag == Tag::Class));
        let fields = own.and_then(|class| self.part(class, Part::Fields));
        let mut names: Vec<Value> = fields.map_or(Vec::new(), |fields| {
            self.seq(fields).iter().take(MOST_KNOWN).copied().collect()
        });
        if matches!(object.tag, Tag::Instance | Tag::IntMember) {
            names.extend(self.stored_all(object).take(MOST_KNOWN).map(|(name, _)| name));
        }
        let dicts = own
            .into_iter()
            .flat_map(|class| self.lineage(class))
            .filter_map(|class| self.part(class, Part::Attributes));
        names.extend(
            dicts
                .flat_map(|dict| self.table(dict).iter())
                .take(MOST_KNOWN)
                .map(|entry| entry.key()),
        );
        let names: Vec<_> = names
            .into_iter()
            .map(|name| cut(&self.str_of(name)))
            .filter(|name| !name.starts_with("__"))
            .collect();
        let mut known: Vec<&str> = names.iter().map(String::as_str).collect();
        match object.tag {
            Tag::Record => {
                known.extend(self.record_type(object).fields.iter().map(|field| field.name))
            }
            Tag::Module => {
                known.extend(stdlib::members(self.library(), object).iter().map(|&(name, _)| name))
            }
            _ if own.is_some() && fields.is_none() => {}
            _ => {
                let ty = Type::from_value(object).or(Type::from_value(self.type_of(object)));
                known
                    .extend(stdlib::methods(ty.unwrap_or(Type::Tuple)).map(|method| method.name()));
            }
        }
        error.hint = Some(match object.tag {
            Tag::None => msg!(
                "the value before the dot is None; methods such as sort() and append() return None"
            ),
            _ if known.is_empty() => msg!("the value before the dot is {}", self.glimpse(object)),
            tag => {
                let ty = if tag == Tag::Class {
                    self.name_of_type(object)
                } else {
                    self.type_name(object)
                };
                let owner = match tag {
                    Tag::Record => advice::Owner::Record(&[]),
                    Tag::Dict => advice::Owner::Dict { code: "" },
                    Tag::Module => {
                        advice::Owner::Module(stdlib::module_name(self.library(), object))
                    }
                    _ => advice::Owner::Value(&ty),
                };
                advice::unknown_attribute(owner, &cut(&self.str_of(name)), known, &Speller::brief())
            }
        });
    }
}
