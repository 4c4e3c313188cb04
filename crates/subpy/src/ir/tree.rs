//! The types of the tree.

use subpy_syntax::ast::{BinOp, CmpOp, Conversion, LogicOp, UnaryOp};
use subpy_syntax::{FileId, Span};

use crate::arity::Arity;
use crate::text::Spec;
use crate::value::{Tag, Value};

/// One file.
pub(crate) struct Module {
    pub top_level: Function,
    /// The value that each global starts with.
    pub first_values: Vec<Value>,
    /// By [`Variable::id`], the name that a debugger shows, or none for what is only imported.
    pub names: Vec<Option<Box<str>>>,
}

/// Something that pays when it is entered, for all that it does unconditionally.
#[derive(Clone)]
pub(crate) struct Priced<T> {
    pub price: u64,
    pub inner: T,
}

/// A `def`, a `lambda`, a generator expression, the body of a class or the top level.
pub(crate) struct Function {
    pub name: Box<str>,
    pub span: Span,
    /// Those with names, and then `*rest` and `**named`. They take the first slots.
    pub params: Vec<(Box<str>, Variable)>,
    /// Whether each of those with names has a default.
    pub has_default: Vec<bool>,
    pub arity: Arity,
    pub frame: Frame,
    /// Of each call, or of each item of a generator.
    pub price: u64,
    /// How much of the native stack it may use, in levels of the tree.
    pub weight: u32,
    /// The variables that it reads, in source order, for showing their values after an error.
    pub mentions: Vec<Variable>,
    pub body: Body,
}

/// The slots of a function's variables. A generator that shares the frame around it has none.
#[derive(Default)]
pub(crate) struct Frame {
    pub size: usize,
    /// The slots that get a new cell on entry.
    pub cells: Vec<usize>,
    /// For each variable that it captures, its own slot and that in the frame around.
    pub captures: Vec<(usize, usize)>,
    /// The names and slots of its own variables and then the captured, but for a comprehension's.
    pub named: Vec<(Box<str>, usize)>,
}

pub(crate) enum Body {
    Statements(Block),
    /// That of a `def` that yields.
    Yielding(Block),
    /// A `lambda`'s.
    Value(Priced<Expr>),
    Generator(Vec<Clause>, Priced<Expr>),
}

/// One mention of a variable.
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub id: u32,
    /// Among the globals, or in the frame.
    pub slot: u32,
    pub span: Span,
    pub home: Home,
    /// The slot holds a cell, which holds the value.
    pub is_cell: bool,
    /// A call may assign it.
    pub is_shared: bool,
    /// It is sure to have a value here.
    pub is_assigned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Home {
    Global,
    Local,
    /// A function around this one.
    Outer,
}

pub(crate) type Block = Vec<Priced<Stmt>>;

pub(crate) struct Stmt {
    pub kind: StmtKind,
    /// Without the blocks under it.
    pub span: Span,
    /// The last `yield` in it, blocks included, or 0.
    pub last_point: Point,
}

/// The number of a `yield` in its function, from 1 in the order of the source. Resuming walks down
/// the tree again to that one, skipping all that had run.
pub(crate) type Point = u32;

pub(crate) enum StmtKind {
    Expr(Expr),
    /// `a = b = value`
    Assign(Vec<Target>, Expr),
    /// `a, b = x, y`, which pays for the tuple but makes none.
    AssignEach(Vec<Target>, Vec<Expr>),
    Augment(Box<Target>, BinOp, Expr),
    /// The statement has prepaid the first test.
    If(Vec<(Priced<Expr>, Block)>, Block),
    While(Box<Priced<Expr>>, Loop),
    For(Box<(Iterable, Feed)>, Loop),
    /// A `for` with a `yield` in its blocks, and the variable that keeps its iterator.
    PausingFor(Box<(Iterable, Feed, Variable)>, Point, Loop),
    Try(Box<Try>),
    /// The exception and its cause.
    Raise(Vec<Expr>),
    /// The last statement of a class's body.
    FinishClass(Box<Namespace>),
    Break,
    Continue,
    Pass,
    Return(Expr),
    Def(Box<Variable>, Expr),
    Assert(Expr, Option<Box<Priced<Expr>>>),
    Delete(Vec<Target>),
    Import(Vec<Import>),
}

pub(crate) struct Try {
    pub body: Block,
    pub orelse: Block,
    pub handlers: Vec<Handler>,
    pub finally: Block,
}

pub(crate) struct Handler {
    pub types: Option<Priced<Expr>>,
    /// What follows `as`, with the value that it has once it is unbound.
    pub name: Option<(Variable, Value)>,
    /// Where the exception waits while a `yield` in the body does.
    pub kept: Option<Variable>,
    pub body: Block,
    pub span: Span,
}

/// What the body of a class has made.
pub(crate) struct Namespace {
    pub class: Expr,
    /// Each with its name as a string.
    pub variables: Vec<(Value, Variable)>,
    /// A tuple of the names that it annotates. That of a `ClassVar` is in a tuple of its own.
    pub annotated: Value,
    /// Its `__qualname__`.
    pub path: Value,
}

/// A `case`, as a test of its subject. Its variables are assigned only once all of it has matched.
pub(crate) struct Case {
    pub subject: Expr,
    pub pattern: Pattern<Expr, AttributeName>,
    pub variables: Vec<Variable>,
}

/// A number in it is the position of a variable in its [`Case`].
pub(crate) enum Pattern<E, A> {
    Any,
    /// `None`, `True` or `False`
    Same(Value),
    Equal(E),
    Capture(Box<Self>, usize),
    /// With the position of the starred one.
    Sequence(Vec<Self>, Option<usize>),
    /// With what `**rest` assigns.
    Mapping(Vec<(E, Self)>, Option<usize>),
    Class(E, Vec<Self>, Vec<(A, Self)>),
    Or(Vec<Self>),
}

pub(crate) enum Import {
    /// One of the library's modules, or a member of one.
    Known(Variable, Value),
    /// `import top.inner.last`. It binds `top`, or with `as` what the `inner` names lead to from it.
    Module {
        variable: Variable,
        last: FileId,
        top: FileId,
        inner: Vec<Box<str>>,
    },
    Names(FileId, Vec<(subpy_syntax::ast::Name, Variable)>),
    All {
        from: FileId,
        into: FileId,
    },
}

pub(crate) struct Loop {
    pub body: Block,
    pub orelse: Block,
}

/// What a `for` walks through.
pub(crate) enum Iterable {
    /// The arguments of a call of `range`, for which no object is made.
    Range(Vec<Expr>, Span),
    Other(Expr),
}

/// How each item of a `for` is taken.
pub(crate) struct Feed {
    pub target: Priced<Target>,
    /// Nothing else can reach the iterator.
    pub owns_iterator: bool,
}

/// One `for` of a comprehension, with its `if`s.
pub(crate) struct Clause {
    /// The first clause has none here: it belongs to the scope around.
    pub iterable: Option<Priced<Iterable>>,
    pub feed: Feed,
    pub conditions: Vec<Priced<Expr>>,
}

pub(crate) enum Target {
    Variable(Variable),
    /// A variable to delete, and what it then holds: a built-in that it hid, or nothing.
    Unbound(Variable, Value),
    Attribute(Box<(Expr, AttributeName)>, Span),
    /// The object and the index.
    Item(Box<[Expr; 2]>, Span),
    Slice(Box<Slice>, Span),
    /// With the position of the starred target.
    Unpack(Vec<Target>, Option<usize>, Span),
}

pub(crate) struct Slice {
    pub object: Expr,
    /// Start, stop and step.
    pub bounds: [Option<Expr>; 3],
}

/// What evaluating something may do besides giving a value, allocating and failing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effects {
    /// It may run script code, and so collect garbage or assign a shared variable.
    pub runs_script: bool,
}

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    pub effects: Effects,
}

pub(crate) enum ExprKind {
    Constant(Value),
    Variable(Variable),
    /// `*value`, as an item of a display or an argument.
    Starred(Box<Expr>),
    /// A list, a tuple or a set.
    Display(Tag, Vec<Expr>),
    /// Keys and values by turns.
    Dict(Vec<Expr>),
    NamedDict(Box<NamedDict>),
    FString(Vec<TextPart>),
    Comprehension(Box<Comprehension>),
    Generator(Box<Generator>),
    /// With the values of its defaults.
    Function(Box<(Function, Vec<Expr>)>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinOp, Box<[Expr; 2]>),
    /// So many operators in a row that they are a loop, which takes no native stack.
    Chain(Box<(Expr, Vec<(BinOp, Expr)>)>),
    /// The first operand's price is 0, as is that of the first link of `Compare`.
    Logic(LogicOp, Vec<Priced<Expr>>),
    Compare(Box<(Expr, Vec<Comparison>)>),
    /// The test, and the values if it holds and if not.
    Conditional(Box<(Expr, [Priced<Expr>; 2])>),
    Call(Box<Call>),
    Attribute(Box<(Expr, AttributeName)>),
    /// The object and the index.
    Item(Box<[Expr; 2]>),
    Slice(Box<Slice>),
    /// `variable := value`
    Walrus(Box<(Variable, Expr)>),
    /// A variable of a class's body, or else what its name means outside.
    Either(Box<(Variable, Expr)>),
    /// `a op= b`, without the assignment.
    InPlace(BinOp, Box<[Expr; 2]>),
    /// A dict of keys and values, and of all in each `**value`. In a call, no key may repeat.
    Merge {
        parts: Vec<(Option<Expr>, Expr)>,
        in_call: bool,
    },
    /// The decorators from the top down, and then what they are given.
    Decorated(Vec<Expr>),
    /// With its name, the function of its body and its base.
    Class(Value, Box<[Expr; 2]>),
    /// Keeps the subject of a `match`, as a first test that never holds.
    Subject(Box<(Variable, Expr)>),
    Case(Box<Case>),
    Yield(Point, Box<Expr>),
    /// With the variable that keeps the iterator.
    YieldFrom(Point, Box<(Variable, Expr)>),
    /// Something that a later `yield` interrupts. On the way back to one after this point, its value
    /// is the variable's.
    Saved(Point, Box<(Variable, Expr)>),
    /// A test. On the way back to a `yield` after the first point, it holds up to the second.
    Gate([Point; 2], Box<Expr>),
}

/// An operator, and what is on its right.
pub(crate) type Comparison = (CmpOp, Priced<Expr>);

/// A dict whose keys are different string literals, so that adding them needs no lookup.
pub(crate) struct NamedDict {
    /// With their hashes, and the price of adding them all.
    pub keys: Priced<Vec<(Value, u32)>>,
    pub values: Vec<Expr>,
}

pub(crate) enum TextPart {
    Text(Box<str>),
    Field(Box<(Expr, Option<Conversion>, FieldSpec)>),
}

pub(crate) enum FieldSpec {
    None,
    /// With its text, for a `__format__`.
    Fixed(Spec, Value),
    Computed(Expr),
}

/// A list, set or dict comprehension. It runs in the frame around it.
pub(crate) struct Comprehension {
    pub first: Iterable,
    pub variables: Vec<Variable>,
    pub clauses: Vec<Clause>,
    pub output: Priced<Output>,
}

pub(crate) enum Output {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
}

pub(crate) struct Generator {
    pub first: Iterable,
    /// Its variables, if it is used up on the spot and so shares the frame around it.
    pub shared: Option<Vec<Variable>>,
    pub function: Function,
}

pub(crate) struct Call {
    pub callee: Callee,
    /// The last of them are named by `keywords`.
    pub args: Vec<Expr>,
    pub keywords: Vec<Box<str>>,
    /// The last argument is instead a dict of all the keyword arguments.
    pub has_merged_keywords: bool,
}

pub(crate) enum Callee {
    /// A built-in, an imported function or a host's that nothing can hide.
    Native(&'static crate::runtime::Function),
    /// `receiver.name`, at this place.
    Method(Expr, AttributeName, Span),
    Other(Expr),
}

#[derive(Clone)]
pub(crate) struct AttributeName {
    pub text: Box<str>,
    /// The same as a value.
    pub string: Value,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Expr {
        let any = |exprs: &[Expr]| exprs.iter().any(|expr| expr.effects.runs_script);
        let runs_script = match &kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => false,
            ExprKind::Display(Tag::List | Tag::Tuple, items) => any(items),
            ExprKind::NamedDict(dict) => any(&dict.values),
            ExprKind::Function(function) => any(&function.1),
            _ => true,
        };
        Expr { kind, span, effects: Effects { runs_script } }
    }

    pub fn constant(&self) -> Option<Value> {
        if let ExprKind::Constant(value) = self.kind { Some(value) } else { None }
    }
}

impl<T> Priced<T> {
    pub fn free(inner: T) -> Priced<T> {
        Priced { price: 0, inner }
    }

    pub(super) fn plus(self, more: u64) -> Priced<T> {
        Priced { price: self.price + more, ..self }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Priced<U> {
        Priced { price: self.price, inner: change(self.inner) }
    }
}
