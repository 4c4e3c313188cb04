//! What a program may hold, in all its files together. The limits on nesting bound the depth of the syntax tree.

pub const SOURCE_BYTES: usize = 1 << 20;
/// Within this, compiling a file takes a few tens of MiB, and keeping it compiled a few.
///
/// A number is one token together with its sign and the `,` or `:` after it. What takes much more
/// memory than a name counts as several.
pub const TOKENS: usize = 75_000;
pub const TOKENS_OF_FOR: usize = 5;
/// A `def`, a `lambda` or a `class`.
pub const TOKENS_OF_FUNCTION: usize = 12;
/// A name after a dot, the first time that it is there.
pub const TOKENS_OF_NEW_ATTRIBUTE: usize = 20;
pub const TOKENS_OF_STAR_IMPORT: usize = 100;
/// The variables that inner functions take from outer ones. One counts again for each function
/// that it is passed through.
pub const CAPTURES: usize = 50_000;
/// The main file, and each own module and package that is imported.
pub const FILES: usize = 100;
/// The folders between the main file's and an imported file.
pub const FOLDER_DEPTH: usize = 10;
/// The paths that are tried for all imports, and the length of each.
pub const PATHS: usize = 10_000;
pub const PATH_BYTES: usize = 1000;
/// The names that all the `import *` of own modules may bind.
pub const STARRED_NAMES: usize = 20_000;
/// The text that all the `{value=}` of f-strings repeat. Nested ones repeat each other's.
pub const ECHOED_BYTES: usize = 1 << 18;
/// The text that the names of classes add to their `__private` names.
pub const MANGLED_BYTES: usize = 1 << 18;
/// The errors that one pass over a file reports, and as many warnings.
pub const DIAGNOSTICS: usize = 1000;
/// Brackets, operators, calls, lookups and patterns inside one another.
pub const EXPRESSION_DEPTH: usize = 200;
pub const BLOCK_DEPTH: usize = 99;
/// Loops and `try` statements inside one another, within one function. As in Python, an `except`
/// block counts twice, and a `finally` adds one to the blocks before it.
pub const LOOP_DEPTH: usize = 20;
pub const FSTRING_DEPTH: usize = 100;
/// Fields inside the format specs of fields, the outermost included.
pub const FIELD_DEPTH: usize = 3;
