//! The syntax tree. Flat chains are n-ary and the parser bounds all other nesting, so walking
//! or dropping a tree takes a bounded amount of native stack.

use crate::Span;
pub use crate::walk::yields;

#[derive(Debug, Clone, Default)]
pub struct Module {
    pub body: Vec<Stmt>,
}

/// One occurrence of an identifier, NFKC-normalised, and mangled if it is private to a class. No two
/// start at the same place.
#[derive(Debug, Clone)]
pub struct Name {
    pub text: Box<str>,
    pub span: Span,
}

impl Name {
    /// Without the name of the class that it may be private to.
    pub fn unmangled(&self) -> &str {
        let added = self.text.len().saturating_sub(self.span.range().len());
        self.text.get(added..).filter(|written| written.starts_with("__")).unwrap_or(&self.text)
    }

    /// Whether it has two underscores at each end.
    pub fn is_dunder(&self) -> bool {
        self.text.len() > 4 && self.text.starts_with("__") && self.text.ends_with("__")
    }
}

#[derive(Debug, Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum StmtKind {
    Expr(Expr),
    /// `a = b = value`. An annotated assignment is this too: annotations are read and dropped.
    Assign {
        targets: Vec<Target>,
        value: Expr,
    },
    /// `name: int` with no value, which only makes the name local.
    Declare(Name),
    /// `target op= value`, where the target is not an unpacking.
    AugAssign {
        target: Target,
        op: BinOp,
        value: Expr,
    },
    /// `if` and every `elif`.
    If {
        branches: Vec<Branch>,
        orelse: Vec<Stmt>,
    },
    While {
        test: Expr,
        body: Vec<Stmt>,
        orelse: Vec<Stmt>,
    },
    For {
        target: Target,
        iter: Expr,
        body: Vec<Stmt>,
        orelse: Vec<Stmt>,
    },
    Break,
    Continue,
    /// `pass`, or a bare `...`.
    Pass,
    Return(Option<Expr>),
    Def {
        name: Name,
        params: Params,
        body: Vec<Stmt>,
        /// From the top down. The statement's span starts after them.
        decorators: Vec<Expr>,
    },
    Class(Box<Class>),
    Try(Box<Try>),
    Raise {
        exception: Option<Expr>,
        /// What follows `from`.
        cause: Option<Box<Expr>>,
    },
    Match {
        subject: Expr,
        cases: Vec<Case>,
    },
    Global(Vec<Name>),
    Nonlocal(Vec<Name>),
    Assert {
        test: Expr,
        message: Option<Expr>,
    },
    /// No unpackings: any brackets around them are flattened.
    Del(Vec<Target>),
    Import(Vec<Alias>),
    /// `names` is `None` for `import *`. A relative `module` starts with its dots, and may be only
    /// those. `from __future__ import annotations` is a `Pass`.
    FromImport {
        module: Name,
        names: Option<Vec<Alias>>,
    },
    /// A statement that was reported as an error. The names that it would bind and the
    /// statements inside it are kept, so that later checks add no follow-on noise.
    Refused {
        binds: Vec<Name>,
        body: Vec<Stmt>,
    },
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub test: Expr,
    pub body: Vec<Stmt>,
}

#[derive(Debug, Clone)]
pub struct Class {
    pub name: Name,
    pub base: Option<Expr>,
    /// From the top down. The statement's span starts after them.
    pub decorators: Vec<Expr>,
    pub body: Vec<Stmt>,
    /// The names that its own body annotates, in order and each once.
    pub annotated: Vec<(Name, Annotation)>,
}

/// What the spelling of an annotation in a class body tells `dataclass` and `NamedTuple`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Annotation {
    Field,
    /// `ClassVar` or `typing.ClassVar`, with or without `[...]` or quotes.
    ClassVar,
}

#[derive(Debug, Clone)]
pub struct Try {
    pub body: Vec<Stmt>,
    pub handlers: Vec<Handler>,
    pub orelse: Vec<Stmt>,
    pub finally: Vec<Stmt>,
}

/// `except types as name:`
#[derive(Debug, Clone)]
pub struct Handler {
    pub types: Option<Expr>,
    pub name: Option<Name>,
    pub body: Vec<Stmt>,
    /// Without its body.
    pub span: Span,
}

/// `case pattern if guard:`
#[derive(Debug, Clone)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Debug, Clone)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum PatternKind {
    /// `_`
    Any,
    /// A literal or a dotted name. `None`, `True` and `False` match by identity.
    Value(Expr),
    /// `pattern as name`. A bare name is `_ as name`.
    Capture(Box<Pattern>, Name),
    /// `star` is the position of `*name` or `*_`, which is a `Capture` or `Any`.
    Sequence {
        items: Vec<Pattern>,
        star: Option<usize>,
    },
    Mapping {
        items: Vec<(Expr, Pattern)>,
        rest: Option<Name>,
    },
    Class {
        class: Expr,
        args: Vec<Pattern>,
        keywords: Vec<(Name, Pattern)>,
    },
    /// Two or more, which all bind the same names.
    Or(Vec<Pattern>),
}

/// `name` or `name as rename`. A dotted module name is one `Name`, dots included.
#[derive(Debug, Clone)]
pub struct Alias {
    pub name: Name,
    pub rename: Option<Name>,
}

impl Alias {
    /// The name that the import binds.
    pub fn bound(&self) -> &Name {
        self.rename.as_ref().unwrap_or(&self.name)
    }

    /// The module that `import a.b` binds: `a`, unless it is renamed.
    pub fn bound_module(&self) -> &str {
        let dotted = &*self.name.text;
        dotted.split_once('.').filter(|_| self.rename.is_none()).map_or(dotted, |(top, _)| top)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Params {
    /// In source order. Of those that are not keyword-only, the ones with a default come last.
    pub named: Vec<Param>,
    /// How many of them, from the first, stand before `/`.
    pub positional_only: usize,
    /// How many of them, from the last, stand after `*` or `*args`.
    pub keyword_only: usize,
    /// `*args`
    pub rest: Option<Name>,
    /// `**kwargs`
    pub named_rest: Option<Name>,
}

#[derive(Debug, Clone)]
pub struct Param {
    pub name: Name,
    pub default: Option<Expr>,
}

/// What a value can be assigned to.
#[derive(Debug, Clone)]
pub struct Target {
    pub kind: TargetKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum TargetKind {
    Name(Name),
    Attribute {
        object: Box<Expr>,
        name: Name,
    },
    Item {
        object: Box<Expr>,
        index: Box<Expr>,
    },
    Slice {
        object: Box<Expr>,
        slice: Box<Slice>,
    },
    /// `a, *b, c`; `star` is the position of the starred target.
    Unpack {
        targets: Vec<Target>,
        star: Option<usize>,
    },
    /// Reported as an error.
    Refused,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    None,
    Ellipsis,
    Bool(bool),
    /// Never negative, but for `-9223372036854775808`, which is read as one literal.
    Int(i64),
    Float(f64),
    /// Escapes are decoded and adjacent literals joined.
    Str(Box<str>),
    FString(Vec<FStringPart>),
    Name(Name),
    List(Vec<Element>),
    Tuple(Vec<Element>),
    Set(Vec<Element>),
    /// `**value` has no key.
    Dict(Vec<(Option<Expr>, Expr)>),
    Comprehension(Box<Comprehension>),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// Operators of one precedence, applied from the left. `**` groups from the right, so its
    /// chains have one link.
    Binary {
        first: Box<Expr>,
        rest: Vec<(BinOp, Expr)>,
    },
    /// Two or more operands.
    Logic {
        op: LogicOp,
        operands: Vec<Expr>,
    },
    Compare {
        first: Box<Expr>,
        rest: Vec<(CmpOp, Expr)>,
    },
    Conditional {
        test: Box<Expr>,
        then: Box<Expr>,
        orelse: Box<Expr>,
    },
    Lambda {
        params: Box<Params>,
        body: Box<Expr>,
    },
    /// As in Python, all of `args` are evaluated before `keywords`, whatever the source order.
    /// `**value` is a keyword with no name.
    Call {
        callee: Box<Expr>,
        args: Vec<Element>,
        keywords: Vec<(Option<Name>, Expr)>,
    },
    /// `name := value`
    Walrus {
        name: Name,
        value: Box<Expr>,
    },
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    Attribute {
        object: Box<Expr>,
        name: Name,
    },
    Item {
        object: Box<Expr>,
        index: Box<Expr>,
    },
    Slice {
        object: Box<Expr>,
        slice: Box<Slice>,
    },
    /// Reported as an error.
    Refused,
}

/// An item of a display or a positional argument: `value` or `*value`.
#[derive(Debug, Clone)]
pub struct Element {
    pub value: Expr,
    pub starred: bool,
}

#[derive(Debug, Clone)]
pub struct Slice {
    pub start: Option<Expr>,
    pub stop: Option<Expr>,
    pub step: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct Comprehension {
    pub output: Output,
    /// One or more.
    pub clauses: Vec<Clause>,
}

/// What a comprehension makes.
#[derive(Debug, Clone)]
pub enum Output {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
    Generator(Expr),
}

/// `for target in iter if condition...`
#[derive(Debug, Clone)]
pub struct Clause {
    pub target: Target,
    pub iter: Expr,
    pub conditions: Vec<Expr>,
}

#[derive(Debug, Clone)]
pub enum FStringPart {
    Text(Box<str>),
    /// `{x=}` is a `Text` followed by a `Field`, with the conversion that Python implies.
    /// `spec` is empty if there is none.
    Field {
        value: Expr,
        conversion: Option<Conversion>,
        spec: Vec<FStringPart>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conversion {
    Str,
    Repr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Minus,
    Plus,
    Invert,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogicOp {
    And,
    Or,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BinOp {
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Mod,
    Pow,
    Shl,
    Shr,
    BitAnd,
    BitOr,
    BitXor,
}

impl BinOp {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CmpOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    NotIn,
    Is,
    IsNot,
}

impl CmpOp {
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"][self as usize]
    }
}
