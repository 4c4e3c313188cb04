//! The arguments of a call.

use std::collections::BTreeSet;

use subpy_message::msg;

use super::Builder;
use super::brackets::{Item, comprehension};
use crate::ast::{Element, Expr, Name, Output};
use crate::token::Kind;
use crate::{Code, Span};

type Keywords = Vec<(Option<Name>, Expr)>;

impl Builder<'_> {
    /// `span` ends with the closing bracket.
    pub(super) fn arguments(
        &mut self,
        mut items: Vec<Item>,
        span: Span,
    ) -> (Vec<Element>, Keywords) {
        let (mut args, mut keywords) = (Vec::new(), Vec::new());
        if let Some(item) = items.iter().find(|item| !item.clauses.is_empty()) {
            let inner = item.span;
            let clauses = self.take_clauses(&mut items, span);
            let value = self.element(items.swap_remove(0)).value;
            let value = self.expr(comprehension(Output::Generator(value), clauses), inner);
            return (vec![Element { value, starred: false }], keywords);
        }
        let (mut named, mut after_spread) = (BTreeSet::new(), false);
        for item in items {
            match item {
                Item { keyword: Some(name), star: None, after_colon: None, first, .. } => {
                    self.check_bindable(&name);
                    if !named.insert(name.text.clone()) {
                        let text = self.text(name.span);
                        let message = msg!("`{text}` is given twice in this call");
                        let help = msg!("delete one of them");
                        self.error(Code::InvalidArgument, name.span, message, help);
                    }
                    keywords.push((Some(name), first));
                }
                Item {
                    keyword: None,
                    star: Some(Kind::DoubleStar),
                    after_colon: None,
                    first,
                    ..
                } => {
                    after_spread = true;
                    keywords.push((None, first));
                }
                _ => {
                    let is_late = after_spread || (!keywords.is_empty() && item.star.is_none());
                    if is_late && item.keyword.is_none() {
                        let message =
                            msg!("an argument without a name cannot follow one with a name");
                        let help = msg!("move it before the named ones, or give it its name too");
                        self.error(Code::InvalidArgument, item.span, message, help);
                    }
                    args.push(self.element(item));
                }
            }
        }
        (args, keywords)
    }
}
