//! Light type inference. A variable has a type only if all its bindings agree, in whatever order
//! they run, and all else is `Unknown`. Beside each type it notes what [`Doubt`] there is of it.

use std::cell::{Cell, RefCell};

use ahash::{AHashMap, AHashSet};
use subpy_syntax::ast::*;

use super::doubt::Doubt;
use super::sources::{Source, Sources};
use super::{Ty, early, lists};
use crate::advice::left_out;
use crate::resolve::{Meaning, VariableId};
use crate::{Analysis, Library, RecordType, Span, Type, Value, stdlib};

/// How many steps are followed from one expression, which bounds the native stack.
const MOST_STEPS: usize = 64;

type Memo<'a, K> = RefCell<AHashMap<K, (Ty<'a>, Doubt)>>;

/// A global function that the host calls with one record.
#[derive(Clone, Copy)]
pub struct Entry {
    pub function: &'static str,
    pub record: &'static str,
    /// Words that people guess, separated by spaces, and the attribute that they mean.
    pub synonyms: &'static [(&'static str, &'static str)],
}

/// Infers the types in one script, when they are asked for.
pub struct Types<'a> {
    pub analysis: &'a Analysis,
    pub library: &'static Library,
    pub(super) entry: Option<Entry>,
    pub(super) sources: Sources<'a>,
    /// The file has no errors, so the tree shows all of it.
    pub(super) is_whole: bool,
    /// Other files may add to its classes: its program has some, or it is no bot by itself.
    pub(super) is_open: bool,
    /// The globals that may be read while they still hold a built-in.
    read_as_builtins: AHashSet<VariableId>,
    variables: Memo<'a, VariableId>,
    /// By the start of the function's body, or of the name of a class's variable.
    pub(super) results: Memo<'a, u32>,
    /// A long sum is asked about again by each attribute and call around it.
    sums: Memo<'a, Span>,
    /// By the name of the attribute.
    pub(super) stored: Memo<'a, &'a str>,
    steps: Cell<usize>,
    /// That of all that the inference in progress has met.
    doubt: Cell<Doubt>,
    /// A list of records may hold other things too.
    lists_are_mixed: bool,
}

impl<'a> Types<'a> {
    pub fn new(
        analysis: &'a Analysis,
        library: &'static Library,
        entry: Option<Entry>,
    ) -> Types<'a> {
        let sources = Sources::gather(&analysis.module, &analysis.scopes);
        let is_main = entry.is_some_and(|entry| analysis.scopes.global(entry.function).is_some());
        let mut types = Types {
            analysis,
            library,
            entry,
            is_open: !is_main || analysis.scopes.links.has_company,
            sources,
            is_whole: !analysis.has_errors(),
            read_as_builtins: early::read_as_builtins(analysis, library),
            doubt: Cell::default(),
            variables: RefCell::default(),
            results: RefCell::default(),
            sums: RefCell::default(),
            stored: RefCell::default(),
            steps: Cell::new(0),
            lists_are_mixed: false,
        };
        if lists::may_be_mixed(&types) {
            types.lists_are_mixed = true;
            types.variables.get_mut().clear();
            types.results.get_mut().clear();
            types.sums.get_mut().clear();
            types.stored.get_mut().clear();
        }
        types
    }

    pub fn of(&self, expr: &'a Expr) -> Ty<'a> {
        if self.steps.get() == MOST_STEPS {
            return Ty::Unknown;
        }
        self.steps.set(self.steps.get() + 1);
        let ty = self.infer(expr);
        self.steps.set(self.steps.get() - 1);
        ty
    }

    /// The type of `expr`, unless it may be meant to have others too.
    pub fn surely_of(&self, expr: &'a Expr) -> Ty<'a> {
        let (ty, doubt) = self.with_doubt(|| self.of(expr));
        if doubt == Doubt::default() { ty } else { Ty::Unknown }
    }

    pub(super) fn with_doubt(&self, infer: impl FnOnce() -> Ty<'a>) -> (Ty<'a>, Doubt) {
        let around = self.doubt.take();
        (infer(), self.doubt.replace(around))
    }

    pub(super) fn note(&self, doubt: Doubt) {
        self.doubt.set(self.doubt.get().with(doubt));
    }

    /// Works a type out once. While that goes on it is unknown, which ends any cycle.
    pub(super) fn remembered<K: Copy + Eq + std::hash::Hash>(
        &self,
        memo: &Memo<'a, K>,
        key: K,
        infer: impl FnOnce() -> Ty<'a>,
    ) -> Ty<'a> {
        let known = memo.borrow().get(&key).copied();
        let (ty, doubt) = known.unwrap_or_else(|| {
            memo.borrow_mut().insert(key, (Ty::Unknown, Doubt::default()));
            let found = self.with_doubt(infer);
            memo.borrow_mut().insert(key, found);
            found
        });
        self.note(doubt);
        ty
    }

    /// How many places read a variable.
    pub fn reads(&self, id: VariableId) -> usize {
        self.sources.reads[id]
    }

    /// The host's record types that a value may be.
    pub fn records(&self, ty: Ty<'a>) -> impl Iterator<Item = &'static RecordType> + use<> {
        let bits = if let Ty::Records(bits) = ty { bits } else { 0 };
        self.library
            .records
            .iter()
            .zip(0..u32::BITS)
            .filter(move |(_, at)| bits >> at & 1 == 1)
            .map(|(&record, _)| record)
    }

    /// The expressions that `=` gives to a variable. It may have other bindings too.
    pub fn assigned_values(&self, id: VariableId) -> impl Iterator<Item = &'a Expr> {
        self.sources.bindings[id].iter().filter_map(|source| match *source {
            Source::Value(value) => Some(value),
            _ => None,
        })
    }

    fn infer(&self, expr: &'a Expr) -> Ty<'a> {
        match &expr.kind {
            ExprKind::None => Ty::Nothing,
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => Ty::Number,
            ExprKind::Str(_) | ExprKind::FString(_) => Ty::Of(Type::Str),
            ExprKind::List(_) => Ty::Of(Type::List),
            ExprKind::Tuple(_) => Ty::Of(Type::Tuple),
            ExprKind::Set(_) => Ty::Of(Type::Set),
            ExprKind::Dict(_) => Ty::Of(Type::Dict),
            ExprKind::Name(name) => self.of_name(name),
            ExprKind::Comprehension(comprehension) => match &comprehension.output {
                Output::List(item) => self.of(item).list(),
                Output::Set(_) => Ty::Of(Type::Set),
                Output::Dict(..) => Ty::Of(Type::Dict),
                Output::Generator(_) => Ty::Generator,
            },
            ExprKind::Walrus { value, .. } => self.of(value),
            ExprKind::Conditional { then, orelse, .. } => self.of(then).or(self.of(orelse)),
            ExprKind::Binary { first, rest } if rest.iter().all(|(op, _)| *op == BinOp::Add) => {
                let add = |sum: Ty<'a>, (_, operand): &'a (BinOp, Expr)| sum.or(self.of(operand));
                let sum = self
                    .remembered(&self.sums, expr.span, || rest.iter().fold(self.of(first), add));
                if matches!(sum, Ty::Number | Ty::Of(_) | Ty::ListOf(_)) {
                    sum
                } else {
                    Ty::Unknown
                }
            }
            ExprKind::Attribute { object, name } => {
                if self.sources.tested.attributes.contains(&*name.text) {
                    self.note(Doubt::TESTED);
                }
                self.attribute(self.of(object), &name.text).unwrap_or(Ty::Unknown)
            }
            ExprKind::Item { object, .. } => self.item_of(object),
            ExprKind::Slice { object, .. } => match self.of(object) {
                sequence @ (Ty::ListOf(_) | Ty::Of(Type::Str | Type::List | Type::Tuple)) => {
                    sequence
                }
                _ => Ty::Unknown,
            },
            ExprKind::Call { callee, args, keywords } => self.result(callee, args, keywords),
            _ => Ty::Unknown,
        }
    }

    pub(super) fn item_of(&self, iterable: &'a Expr) -> Ty<'a> {
        if self.lists_are_mixed {
            self.note(Doubt::ADDED);
        }
        self.of(iterable).item()
    }

    pub fn of_name(&self, name: &Name) -> Ty<'a> {
        match self.analysis.scopes.meaning(name) {
            Meaning::Variable(id) => self.of_variable(id),
            Meaning::Builtin(value) => self.of_value(value),
            Meaning::Undefined => Ty::Unknown,
        }
    }

    pub fn of_value(&self, value: Value) -> Ty<'a> {
        if let Some(ty) = Type::from_value(value) {
            Ty::Class(ty)
        } else if let Some(function) = stdlib::function(self.library, value) {
            Ty::Native(function)
        } else if !stdlib::module_name(self.library, value).is_empty() {
            Ty::Module(value)
        } else {
            value.as_number().map_or(Ty::Unknown, |_| Ty::Number)
        }
    }

    pub fn of_variable(&self, id: VariableId) -> Ty<'a> {
        if self.read_as_builtins.contains(&id) {
            return Ty::Unknown;
        }
        if let Some(value) = self.analysis.scopes.variables[id].imported {
            return self.of_value(value);
        }
        let Some(sources) = self.sources.all_of(id) else { return Ty::Unknown };
        if self.sources.tested.variables.contains(&id) {
            self.note(Doubt::TESTED);
        }
        self.remembered(&self.variables, id, || {
            sources.iter().fold(Ty::Nothing, |ty, &source| ty.or(self.of_source(source)))
        })
    }

    fn of_source(&self, source: Source<'a>) -> Ty<'a> {
        match source {
            Source::Value(value) => self.of(value),
            Source::Item(iterable) => self.item_of(iterable),
            Source::Def(params, body) => Ty::Def(params, body),
            Source::Param(parameter) => self.of_param(parameter),
            Source::Class(id) => Ty::Own(id),
            Source::Instance(id) => Ty::Instance(id),
        }
    }

    /// `None` if a value of this type certainly has no such attribute.
    pub fn attribute(&self, object: Ty<'a>, name: &str) -> Option<Ty<'a>> {
        match object {
            _ if name.starts_with("__") && name.ends_with("__") => Some(Ty::Unknown),
            Ty::Own(id) => self.own_attribute(id, false, name),
            Ty::Instance(id) => self.own_attribute(id, true, name),
            Ty::Generator if left_out::has("generator", name) => None,
            Ty::Records(_) => {
                let fields = self
                    .records(object)
                    .flat_map(|record| record.fields)
                    .filter(|field| field.name == name);
                fields.map(|field| Ty::annotated(self.library, field.ty)).reduce(Ty::or)
            }
            Ty::Module(module) => {
                stdlib::member(self.library, module, name).map(|member| self.of_value(member))
            }
            Ty::Of(Type::Dict) if name == "default_factory" => Some(Ty::Unknown),
            Ty::Number | Ty::Of(_) | Ty::ListOf(_) => {
                let mut methods = object.builtin_types().into_iter().flat_map(stdlib::methods);
                methods.find(|method| method.name() == name).map(Ty::Method)
            }
            _ => Some(Ty::Unknown),
        }
    }
}
