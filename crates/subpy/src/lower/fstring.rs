//! f-strings.

use subpy_syntax::Span;
use subpy_syntax::ast::{Conversion, FStringPart};

use super::Lowering;
use super::node::{At, Eval, Operand};
use crate::price::OBJECT;
use crate::text::Spec;
use crate::{Machine, Result};

enum Part {
    Text(Box<str>),
    Field { value: Operand, conversion: Option<Conversion>, spec: FieldSpec, span: Span },
}

enum FieldSpec {
    None,
    Fixed(Spec),
    Computed(Operand),
}

impl Part {
    /// Appends to the machine's text buffer.
    #[inline(always)]
    fn write(&self, m: &mut Machine) -> Result<()> {
        let (value, conversion, spec, span) = match self {
            Part::Text(text) => {
                return m
                    .afford_text(&m.buffer, text.len() as u64)
                    .map(|()| m.buffer.push_str(text));
            }
            Part::Field { value, conversion, spec, span } => {
                (value.eval(m)?, *conversion, spec, span)
            }
        };
        let value = m.convert(value, conversion).at(m, span)?;
        match spec {
            FieldSpec::None => m.with_buffer(|m, out| m.write_plain(out, value)),
            FieldSpec::Fixed(spec) => m.with_buffer(|m, out| m.write_formatted(out, value, spec)),
            FieldSpec::Computed(spec) => {
                let spec = spec.eval_holding(m, value)?;
                m.with_buffer(|m, out| m.write_with_spec(out, value, spec))
            }
        }
        .at(m, span)
    }
}

impl Lowering<'_> {
    pub(super) fn fstring(&mut self, parts: &[FStringPart]) -> Operand {
        self.price += OBJECT;
        let parts: Box<[Part]> =
            self.nested(2, |this| parts.iter().map(|part| this.part(part)).collect());
        Operand::node(move |m: &mut Machine| {
            let start = m.buffer.len();
            parts.iter().try_for_each(|part| part.write(m))?;
            m.finish_text(start)
        })
    }

    fn part(&mut self, part: &FStringPart) -> Part {
        match part {
            FStringPart::Text(text) => Part::Text(text.clone()),
            FStringPart::Field { value, conversion, spec } => Part::Field {
                value: self.expr(value),
                conversion: *conversion,
                spec: self.spec(spec),
                span: value.span,
            },
        }
    }

    fn spec(&mut self, parts: &[FStringPart]) -> FieldSpec {
        if let [FStringPart::Text(text)] = parts
            && let Ok(spec) = Spec::parse(text)
        {
            return FieldSpec::Fixed(spec);
        }
        if parts.is_empty() { FieldSpec::None } else { FieldSpec::Computed(self.fstring(parts)) }
    }
}
