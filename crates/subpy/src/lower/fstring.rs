//! f-strings.

use subpy_syntax::Span;
use subpy_syntax::ast::Conversion;

use super::Lowering;
use super::node::{Eval, Operand};
use crate::ir::{self, TextPart};
use crate::runtime::At;
use crate::text::Spec;
use crate::{Machine, Result, Value};

enum Part {
    Text(Box<str>),
    Field { value: Operand, conversion: Option<Conversion>, spec: FieldSpec, span: Span },
}

enum FieldSpec {
    None,
    Fixed(Spec, Value),
    Computed(Operand),
}

impl Part {
    /// Appends to the machine's text buffer.
    #[inline(always)]
    fn write(&self, m: &mut Machine) -> Result<()> {
        let (value, conversion, spec, span) = match self {
            Part::Text(text) => return m.push_text(text),
            Part::Field { value, conversion, spec, span } => {
                (value.eval(m)?, *conversion, spec, span)
            }
        };
        let value = m.convert(value, conversion).at(m, span)?;
        match spec {
            FieldSpec::None if m.is_object(value) => {
                m.with_buffer(|m, out| m.write_with_spec(out, value, Value::short("")))
            }
            FieldSpec::Fixed(_, text) if m.is_object(value) => {
                m.with_buffer(|m, out| m.write_with_spec(out, value, *text))
            }
            FieldSpec::None => m.with_buffer(|m, out| m.write_plain(out, value)),
            FieldSpec::Fixed(spec, _) => {
                m.with_buffer(|m, out| m.write_formatted(out, value, spec))
            }
            FieldSpec::Computed(spec) => {
                let spec = spec.eval_holding(m, value)?;
                m.with_buffer(|m, out| m.write_with_spec(out, value, spec))
            }
        }
        .at(m, span)
    }
}

impl Lowering<'_> {
    pub(super) fn fstring(&mut self, parts: Vec<TextPart>) -> Operand {
        let parts: Box<[Part]> = parts.into_iter().map(|part| self.part(part)).collect();
        Operand::node(move |m: &mut Machine| {
            let start = m.start_text();
            parts.iter().try_for_each(|part| part.write(m))?;
            m.finish_text(start)
        })
    }

    fn part(&mut self, part: TextPart) -> Part {
        let (value, conversion, spec) = match part {
            TextPart::Text(text) => return Part::Text(text),
            TextPart::Field(field) => *field,
        };
        let (span, value) = (value.span, self.expr(value));
        let spec = match spec {
            ir::FieldSpec::None => FieldSpec::None,
            ir::FieldSpec::Fixed(spec, text) => FieldSpec::Fixed(spec, text),
            ir::FieldSpec::Computed(spec) => FieldSpec::Computed(self.expr(spec)),
        };
        Part::Field { value, conversion, spec, span }
    }
}
