//! The types that the checker tells apart.

use subpy_syntax::ast::{Params, Stmt};

use super::ClassId;
use crate::{Function, Library, Type, Value};

/// What an expression is, unless it is `None`, which has no attributes and so excuses no mistake.
#[derive(Clone, Copy)]
pub enum Ty<'a> {
    Unknown,
    /// It is never anything but `None`.
    Nothing,
    /// An `int`, a `float` or a `bool`.
    Number,
    /// A string, a tuple, a dict, a set, or a list of unknown items.
    Of(Type),
    /// One of these records of the host, a bit for each.
    Records(u32),
    ListOf(u32),
    Module(Value),
    /// A built-in type itself.
    Class(Type),
    Native(&'static Function),
    /// A method with its receiver.
    Method(&'static Function),
    Def(&'a Params, &'a [Stmt]),
    /// A `def` that has its first argument already.
    Bound(&'a Params, &'a [Stmt]),
    Generator,
    /// A class of the file's own.
    Own(ClassId),
    /// An instance of one, or of a subclass.
    Instance(ClassId),
}

impl<'a> Ty<'a> {
    /// The type that a declaration's annotation names.
    pub(super) fn annotated(library: &Library, annotation: &str) -> Ty<'a> {
        let annotation = annotation.strip_suffix(" | None").unwrap_or(annotation);
        if let Some(item) = annotation.strip_prefix("list[").and_then(|rest| rest.strip_suffix(']'))
        {
            return Ty::annotated(library, item).list();
        }
        match annotation.split('[').next().unwrap_or(annotation) {
            "None" => Ty::Nothing,
            "int" | "float" | "bool" => Ty::Number,
            "str" => Ty::Of(Type::Str),
            "list" => Ty::Of(Type::List),
            "tuple" => Ty::Of(Type::Tuple),
            "dict" => Ty::Of(Type::Dict),
            "set" => Ty::Of(Type::Set),
            "frozenset" => Ty::Of(Type::FrozenSet),
            "Counter" => Ty::Of(Type::Counter),
            "OrderedDict" => Ty::Of(Type::OrderedDict),
            name => {
                let found = library
                    .records
                    .iter()
                    .zip(0..u32::BITS)
                    .find(|(record, _)| record.name == name);
                found.map_or(Ty::Unknown, |(_, at)| Ty::Records(1 << at))
            }
        }
    }

    pub(super) fn or(self, other: Ty<'a>) -> Ty<'a> {
        match (self, other) {
            (Ty::Nothing, only) | (only, Ty::Nothing) => only,
            (Ty::Number, Ty::Number) => Ty::Number,
            (Ty::Generator, Ty::Generator) => self,
            (Ty::Instance(a), Ty::Instance(b)) if a == b => self,
            (Ty::Of(a), Ty::Of(b)) if a == b => self,
            (Ty::Records(a), Ty::Records(b)) => Ty::Records(a | b),
            (Ty::ListOf(a), Ty::ListOf(b)) => Ty::ListOf(a | b),
            _ => Ty::Unknown,
        }
    }

    pub(super) fn item(self) -> Ty<'a> {
        if let Ty::ListOf(records) = self { Ty::Records(records) } else { Ty::Unknown }
    }

    pub(super) fn list(self) -> Ty<'a> {
        if let Ty::Records(records) = self { Ty::ListOf(records) } else { Ty::Of(Type::List) }
    }

    /// The built-in types whose methods it may have.
    pub fn builtin_types(self) -> Vec<Type> {
        match self {
            Ty::Number => vec![Type::Float, Type::Int],
            Ty::Of(ty) => vec![ty],
            Ty::ListOf(_) => vec![Type::List],
            _ => Vec::new(),
        }
    }
}
