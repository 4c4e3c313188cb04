//! What a source file may hold. The limits on nesting bound the depth of the syntax tree.

pub const SOURCE_BYTES: usize = 1 << 20;
/// Brackets, operators, calls and lookups inside one another.
pub const EXPRESSION_DEPTH: usize = 200;
pub const BLOCK_DEPTH: usize = 99;
/// Loops inside one another, within one function.
pub const LOOP_DEPTH: usize = 20;
pub const FSTRING_DEPTH: usize = 100;
/// Fields inside the format specs of fields, the outermost included.
pub const FIELD_DEPTH: usize = 3;
