//! `try`

use subpy_syntax::ast;

use super::assigned::Common;
use super::builder::Builder;
use super::{Handler, StmtKind, Try};
use crate::price::STATEMENT;

impl Builder<'_> {
    pub fn try_blocks(&mut self, source: &ast::Try) -> StmtKind {
        self.nested(2, |this| {
            let mut common = Common::default();
            let last = source.orelse.last().or(source.body.last());
            let [body, orelse] = this.arm_of(last, &mut common, |this| {
                [&source.body, &source.orelse].map(|block| this.block(block))
            });
            let handlers =
                source.handlers.iter().map(|handler| this.handler(handler, &mut common)).collect();
            let finally = this.block(&source.finally);
            this.join_arms(common);
            StmtKind::Try(Box::new(Try { body, orelse, handlers, finally }))
        })
    }

    fn handler(&mut self, source: &ast::Handler, common: &mut Common) -> Handler {
        let types =
            source.types.as_ref().map(|types| self.priced(|this| this.expr(types)).plus(STATEMENT));
        let (name, before) = (source.name.as_ref().map(|name| self.unbound(name)), self.point());
        let body = self.arm(&source.body, common);
        let kept = (self.point() > before).then(|| self.temporary(source.span));
        Handler { types, name, kept, body, span: source.span }
    }
}
