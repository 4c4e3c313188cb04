//! `match`, as an `if` whose tests are patterns.

use ahash::AHashMap;
use subpy_syntax::ast::{self, CmpOp, LogicOp, Name, PatternKind};

use super::assigned::Common;
use super::builder::Builder;
use super::{AttributeName, Case, Expr, ExprKind, Pattern, Priced, StmtKind, Variable};
use crate::price::{ACCESS, PATTERN};
use crate::value::Tag;

/// The names that a `case` binds, each once.
#[derive(Default)]
struct Captures<'a> {
    names: Vec<&'a Name>,
    positions: AHashMap<&'a str, usize>,
}

impl<'a> Captures<'a> {
    fn position(&mut self, name: &'a Name) -> usize {
        *self.positions.entry(&name.text).or_insert_with(|| {
            self.names.push(name);
            self.names.len() - 1
        })
    }
}

impl Builder<'_> {
    pub fn match_cases(&mut self, subject: &ast::Expr, cases: &[ast::Case]) -> StmtKind {
        let (span, held) = (subject.span, self.temporary(subject.span));
        let first = Expr::new(ExprKind::Subject(Box::new((held, self.expr(subject)))), span);
        let mut branches = vec![(Priced::free(first), Vec::new(), [self.point(); 2])];
        let mut common = Common::default();
        for case in cases {
            branches.push(self.arm_of(case.body.last(), &mut common, |this| {
                let (test, after) =
                    (this.priced(|this| this.case(case, held)).plus(PATTERN), this.point());
                (test, this.block(&case.body), [after, this.point()])
            }));
        }
        if !cases.last().is_some_and(|last| last.guard.is_none() && last.pattern.matches_anything())
        {
            self.arm(&[], &mut common);
        }
        self.join_arms(common);
        self.gated_branches(branches, Vec::new())
    }

    fn case(&mut self, case: &ast::Case, held: Variable) -> Expr {
        let (span, mut captures) = (case.pattern.span, Captures::default());
        let pattern = self.pattern(&case.pattern, &mut captures);
        let variables = captures.names.iter().map(|name| self.bound(name)).collect();
        let subject = Expr::new(ExprKind::Variable(held), span);
        let test = match pattern {
            Pattern::Equal(value) => {
                ExprKind::Compare(Box::new((subject, vec![(CmpOp::Eq, Priced::free(value))])))
            }
            _ => ExprKind::Case(Box::new(Case { subject, pattern, variables })),
        };
        let test = Expr::new(test, span);
        let Some(guard) = &case.guard else { return test };
        let tests = vec![Priced::free(test), self.link(1, |this| this.condition(guard))];
        Expr::new(ExprKind::Logic(LogicOp::And, tests), span.to(guard.span))
    }

    fn pattern<'a>(
        &mut self,
        source: &'a ast::Pattern,
        captures: &mut Captures<'a>,
    ) -> Pattern<Expr, AttributeName> {
        self.price += PATTERN;
        self.nested(3, |this| match &source.kind {
            PatternKind::Any => Pattern::Any,
            PatternKind::Value(value) => {
                let built = this.expr(value);
                let is_literal = !matches!(value.kind, ast::ExprKind::Attribute { .. });
                let same = built
                    .constant()
                    .filter(|it| is_literal && matches!(it.tag, Tag::None | Tag::Bool));
                same.map_or(Pattern::Equal(built), Pattern::Same)
            }
            PatternKind::Capture(inner, name) => {
                Pattern::Capture(Box::new(this.pattern(inner, captures)), captures.position(name))
            }
            PatternKind::Sequence { items, star } => {
                Pattern::Sequence(this.patterns(items, captures), *star)
            }
            PatternKind::Mapping { items, rest } => {
                this.price += items.len() as u64 * ACCESS;
                let items = items
                    .iter()
                    .map(|(key, item)| (this.expr(key), this.pattern(item, captures)))
                    .collect();
                Pattern::Mapping(items, rest.as_ref().map(|name| captures.position(name)))
            }
            PatternKind::Class { class, args, keywords } => {
                this.price += (1 + args.len() + keywords.len()) as u64 * ACCESS;
                let (class, args) = (this.expr(class), this.patterns(args, captures));
                let named = keywords
                    .iter()
                    .map(|(name, it)| (this.attribute_name(name), this.pattern(it, captures)));
                Pattern::Class(class, args, named.collect())
            }
            PatternKind::Or(choices) => Pattern::Or(this.patterns(choices, captures)),
        })
    }

    fn patterns<'a>(
        &mut self,
        all: &'a [ast::Pattern],
        captures: &mut Captures<'a>,
    ) -> Vec<Pattern<Expr, AttributeName>> {
        all.iter().map(|pattern| self.pattern(pattern, captures)).collect()
    }
}
