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
pub(crate) struct Priced<T> {
    pub price: u64,
    pub inner: T,
}

/// A `def`, a `lambda`, a generator expression or the top level.
pub(crate) struct Function {
    pub name: Box<str>,
    pub span: Span,
    /// Those with names, and then `*rest`. They take the first slots.
    pub params: Vec<(Box<str>, Variable)>,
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
}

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
    Break,
    Continue,
    Pass,
    Return(Expr),
    Def(Box<Variable>, Expr),
    Assert(Expr, Option<Box<Priced<Expr>>>),
    Delete(Vec<Target>),
    Import(Vec<Import>),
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
    Fixed(Spec),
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
}

pub(crate) enum Callee {
    /// A built-in, an imported function or a host's that nothing can hide.
    Native(&'static crate::runtime::Function),
    /// `receiver.name`, at this place.
    Method(Expr, AttributeName, Span),
    Other(Expr),
}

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
