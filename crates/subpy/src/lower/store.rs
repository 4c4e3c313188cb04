//! Assigning the value of a formula.

use subpy_syntax::Span;

use super::Lowering;
use super::attribute::Site;
use super::formula::Front;
use super::sink::Sink;
use crate::Machine;
use crate::ir::{Expr, ExprKind, Target};
use crate::runtime::{At, Flow, Node, Place, Register};

/// A target that needs nothing more worked out.
pub(super) enum Store {
    Register(Register),
    /// They take the [given places](Place::given).
    Each(Box<[Register]>),
    Attribute(Register, Site),
    Item(Register, Place, Span),
}

impl Lowering<'_> {
    pub(super) fn store_of(&mut self, target: &Target) -> Option<Store> {
        let plain = |target: &Target| match target {
            Target::Variable(variable) => self.slot(variable).register(),
            _ => None,
        };
        let read = |expr: &Expr| match &expr.kind {
            ExprKind::Variable(variable) if variable.is_assigned => self.slot(variable).register(),
            _ => None,
        };
        Some(match target {
            Target::Unpack(each, None, _) => {
                Store::Each(each.iter().map(plain).collect::<Option<_>>()?)
            }
            Target::Attribute(parts, span) => {
                Store::Attribute(read(&parts.0)?, self.site_of(parts.1.clone(), *span))
            }
            Target::Item(parts, span) => {
                let index = read(&parts[1])
                    .map(Place::from)
                    .or_else(|| Place::of_constant(parts[1].constant()?));
                Store::Item(read(&parts[0])?, index?, *span)
            }
            _ => Store::Register(plain(target)?),
        })
    }

    /// The `general` statement, with any formula in front of it.
    pub(super) fn storing(
        &mut self,
        quick: Option<(Store, Front)>,
        general: impl FnOnce(&mut Self) -> Node<Flow>,
    ) -> Node<Flow> {
        let Some((store, front)) = quick else { return general(self) };
        macro_rules! finishing {
            (|$m:ident, $value:pat_param| $finish:expr) => {
                self.fronted(
                    front,
                    #[inline(always)]
                    move |$m: &mut Machine, $value| $finish,
                    general,
                )
            };
        }
        match store {
            Store::Register(register) => finishing!(|m, value| Ok(register.put(m, value))),
            Store::Each(each) => finishing!(|m, _| {
                each.iter().enumerate().for_each(|(nth, to)| to.set(m, Place::given(nth).get(m)));
                Ok(Flow::Next)
            }),
            Store::Attribute(object, site) => {
                finishing!(|m, value| site.store(m, object.get(m), value).map(|()| Flow::Next))
            }
            Store::Item(object, index, span) => finishing!(|m, value| {
                m.set_item(object.get(m), index.get(m), value).at(m, &span).map(|()| Flow::Next)
            }),
        }
    }
}
