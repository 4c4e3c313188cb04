//! List, tuple, set and dict displays, and f-strings.

use ahash::AHashSet;
use subpy_syntax::ast::{self, Element, FStringPart};

use super::builder::Builder;
use super::{Expr, ExprKind, FieldSpec, NamedDict, Priced, TextPart};
use crate::heap::{hash_immediate, hash_text, hasher};
use crate::price::{COPIED_BYTES, ENTRY, ITEM, OBJECT};
use crate::text::Spec;
use crate::value::{Tag, Value};

impl Builder<'_> {
    pub fn elements(&mut self, elements: &[Element]) -> Vec<Expr> {
        let build =
            |Element { value, starred }: &Element| {
                let built = self.expr(value);
                if !starred {
                    return built;
                }
                self.price += OBJECT;
                let starred = |inner| Expr::new(ExprKind::Starred(Box::new(inner)), value.span);
                if !self.is_before_yield() {
                    return starred(built);
                }
                starred(self.saved(Expr::new(
                    ExprKind::Display(Tag::List, vec![starred(built)]),
                    value.span,
                )))
            };
        elements.iter().map(build).collect()
    }

    /// A tuple of constants is a literal: it pays as any other, but takes no more memory.
    pub fn display(&mut self, tag: Tag, items: &[Element]) -> ExprKind {
        self.price += OBJECT + items.len() as u64 * ITEM;
        let items = self.elements(items);
        let constants = (tag == Tag::Tuple).then(|| items.iter().map(Expr::constant).collect());
        let Some::<Vec<_>>(constants) = constants.flatten() else {
            return ExprKind::Display(tag, items);
        };
        let pair = if let [a, b] = constants[..] { Value::pair(a, b) } else { None };
        ExprKind::Constant(pair.unwrap_or_else(|| self.heap.add_literal_tuple(constants)))
    }

    pub fn dict(&mut self, pairs: &[(Option<ast::Expr>, ast::Expr)]) -> ExprKind {
        self.price += OBJECT + pairs.len() as u64 * ITEM;
        if pairs.iter().any(|(key, _)| key.is_none()) {
            let part = |(key, value): &(Option<_>, _)| {
                let key = key.as_ref().map(|key| self.expr(key));
                self.merged(key, value, false)
            };
            return ExprKind::Merge { parts: pairs.iter().map(part).collect(), in_call: false };
        }
        let mut parts = Vec::with_capacity(2 * pairs.len());
        for (key, value) in pairs.iter().filter_map(|(key, value)| Some((key.as_ref()?, value))) {
            parts.extend([self.expr(key), self.expr(value)]);
        }
        let Some(keys) = self.distinct_strings(&parts) else { return ExprKind::Dict(parts) };
        let values = parts.into_iter().skip(1).step_by(2).collect();
        ExprKind::NamedDict(Box::new(NamedDict { keys, values }))
    }

    /// One part of an [`ExprKind::Merge`]. What a `**` takes is copied before any `yield` can change it.
    pub fn merged(
        &mut self,
        key: Option<Expr>,
        value: &ast::Expr,
        in_call: bool,
    ) -> (Option<Expr>, Expr) {
        let built = self.nested(1, |this| this.expr(value));
        if key.is_some() || !self.is_before_yield() {
            return (key, built);
        }
        (
            None,
            self.saved(Expr::new(
                ExprKind::Merge { parts: vec![(None, built)], in_call },
                value.span,
            )),
        )
    }

    fn distinct_strings(&self, parts: &[Expr]) -> Option<Priced<Vec<(Value, u32)>>> {
        let (state, mut seen, mut price) = (hasher(), AHashSet::new(), 0);
        let hashed = |key: &Expr| {
            let key = key
                .constant()
                .filter(|key| key.is_str() && seen.insert((key.tag as u8, key.bits)))?;
            price += ENTRY;
            if key.tag == Tag::Short {
                return Some((key, hash_immediate(&state, key)));
            }
            let text = self.heap.text(key);
            price += text.len() as u64 / COPIED_BYTES;
            Some((key, hash_text(&state, &text)))
        };
        let inner = parts.iter().step_by(2).map(hashed).collect::<Option<_>>()?;
        Some(Priced { price, inner })
    }

    pub fn fstring(&mut self, parts: &[FStringPart]) -> ExprKind {
        self.price += OBJECT;
        ExprKind::FString(
            self.nested(2, |this| parts.iter().map(|part| this.text_part(part)).collect()),
        )
    }

    fn text_part(&mut self, part: &FStringPart) -> TextPart {
        let (value, conversion, spec) = match part {
            FStringPart::Text(text) => return TextPart::Text(text.clone()),
            FStringPart::Field { value, conversion, spec } => (self.expr(value), *conversion, spec),
        };
        let fixed = if let [FStringPart::Text(text)] = &spec[..] {
            Spec::parse(text).ok().zip(Some(text))
        } else {
            None
        };
        let spec = match fixed {
            Some((fixed, text)) => FieldSpec::Fixed(fixed, self.string(text)),
            None if spec.is_empty() => FieldSpec::None,
            None => FieldSpec::Computed(Expr::new(self.fstring(spec), value.span)),
        };
        let (span, field) = (value.span, TextPart::Field(Box::new((value, conversion, spec))));
        if !self.is_before_yield() {
            return field;
        }
        let text = self.saved(Expr::new(ExprKind::FString(vec![field]), span));
        TextPart::Field(Box::new((text, None, FieldSpec::None)))
    }
}
