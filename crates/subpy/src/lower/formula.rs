//! Puts formulas in front of the general nodes.

use std::sync::Arc;

use subpy_syntax::ast::BinOp;

use super::Lowering;
use super::trials::{Trials, Workshop};
use crate::ir::{self, Expr, ExprKind};
use crate::optimise::{Body, Extractor, Formula, Optimisation, Survey};
use crate::runtime::{Hot, Node, Place, Special};
use crate::{Machine, Result, Value};

/// Formulas may take the memory of a program of so many statements and expressions, less what the
/// program takes itself.
const MOST_SIZE: usize = 36_000;
/// What a [`Hot`] counts for in that.
const HOT_SIZE: usize = 5;

pub(crate) struct Optimiser {
    survey: Survey,
    workshop: Arc<Workshop>,
    bodies: Vec<Option<Box<Body>>>,
    room: usize,
    /// What is being lowered runs only when a formula of plain arithmetic has missed.
    is_fallback: bool,
}

impl Optimiser {
    pub fn new(survey: Survey, optimisation: Optimisation) -> Optimiser {
        let room = MOST_SIZE.saturating_sub(survey.size);
        let workshop = Arc::new(Workshop::new(optimisation, room));
        Optimiser { survey, workshop, bodies: Vec::new(), room, is_fallback: false }
    }

    /// Must follow the lowering of the last file.
    pub fn finish(self) {
        self.workshop.bodies.get_or_init(|| self.bodies);
    }

    fn hot(&mut self, formula: Formula, size: usize) -> Option<Hot> {
        self.room = self.room.checked_sub(size + HOT_SIZE)?;
        Some(Hot::new(Trials::new(formula, &self.workshop)))
    }
}

/// A formula, and whether its parts should have formulas too.
pub(super) struct Front(Hot, bool);

impl Lowering<'_> {
    fn extract<T>(&mut self, take: impl FnOnce(&mut Extractor) -> Option<T>) -> Option<T> {
        let Optimiser { survey, .. } =
            self.optimiser.as_deref().filter(|it| !it.is_fallback && it.room > 0)?;
        let (attributes, output) = (&mut self.attributes, &mut *self.output);
        let mut attribute = |name: &ir::AttributeName| attributes.get(output, name);
        take(&mut Extractor::new((survey, &self.names), self.window, &mut attribute))
    }

    /// The formula that `take` extracts, if that is worth having.
    pub(super) fn front(
        &mut self,
        take: impl FnOnce(&mut Extractor) -> Option<Formula>,
    ) -> Option<Front> {
        let (formula, size, is_mixed) = self.extract(|extractor| {
            let formula = take(extractor).filter(|_| extractor.is_worth_it())?;
            Some((formula, extractor.size, extractor.is_mixed))
        })?;
        Some(Front(self.optimiser.as_mut()?.hot(formula, size)?, is_mixed))
    }

    pub(super) fn front_of(&mut self, expr: &Expr) -> Option<Front> {
        self.front(|it| it.whole(expr))
    }

    /// Lowers what runs when a formula misses.
    pub(super) fn behind<T>(
        &mut self,
        Front(hot, is_mixed): Front,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (Hot, T) {
        let set = |this: &mut Self, is_so| {
            this.optimiser.iter_mut().for_each(|it| it.is_fallback = is_so)
        };
        set(self, !is_mixed);
        let general = lower(self);
        set(self, false);
        (hot, general)
    }

    /// A node that does something with the value of a formula, or else runs the general way.
    pub(super) fn fronted<T: 'static>(
        &mut self,
        front: Front,
        finish: impl Fn(&mut Machine, Value) -> Result<T> + Send + Sync + 'static,
        general: impl FnOnce(&mut Self) -> Node<T>,
    ) -> Node<T> {
        let (hot, general) = self.behind(front, general);
        Box::new(move |m| match hot.run(m) {
            Some(value) => finish(m, value),
            None => general(m),
        })
    }

    /// What a function is if it is inlined.
    pub(super) fn inlined(
        &mut self,
        function: &ir::Function,
        defaults: &[Expr],
    ) -> Option<Box<Body>> {
        let (body, size) = self.extract(|it| Some((it.body(function, defaults)?, it.size)))?;
        let optimiser = self.optimiser.as_mut()?;
        optimiser.room = optimiser.room.checked_sub(size + HOT_SIZE)?;
        Some(Box::new(body))
    }

    pub(super) fn note_body(&mut self, code: u32, body: Option<Box<Body>>) {
        if let Some(Optimiser { bodies, .. }) = self.optimiser.as_deref_mut() {
            bodies.resize_with(bodies.len().max(code as usize + 1), || None);
            bodies[code as usize] = body;
        }
    }

    /// An operator on two [given](Place::given) values, if some class has a simple method for it.
    pub(super) fn overloaded(&mut self, op: BinOp, in_place: bool) -> Option<Arc<Given>> {
        let optimiser = self.optimiser.as_mut().filter(|it| !it.is_fallback)?;
        let is_simple = |which: &Special| optimiser.survey.callable.contains(which.name().text);
        Special::operator(op).into_iter().find(is_simple)?;
        let formula = Formula::binary(op, in_place, [0, 1].map(Formula::given));
        optimiser.hot(formula, 3).map(|hot| Arc::new(Given(hot)))
    }

    /// A call on given values, if it may be inlined although its arguments cannot.
    pub(super) fn call_of_given(
        &mut self,
        callee: &Expr,
        call: (&[Expr], &[Box<str>]),
    ) -> Option<Given> {
        let (args, keywords) = call;
        let is_plain = args.len() < Place::GIVEN
            && !args.iter().any(|arg| matches!(arg.kind, ExprKind::Starred(_)));
        self.extract(|it| {
            let is_out_of_reach = args.iter().any(|arg| it.expr(arg).is_none());
            (is_plain && it.may_inline(callee) && is_out_of_reach).then_some(())
        })?;
        let number = self.optimiser.as_ref()?.survey.next_number();
        let formula = Formula::call_of_given(number, args.len(), keywords.into());
        self.optimiser.as_mut()?.hot(formula, args.len() + 2).map(Given)
    }
}

/// A formula on values that the general nodes have worked out.
pub(super) struct Given(Hot);

impl Given {
    #[inline(always)]
    pub fn run(
        &self,
        m: &mut Machine,
        count: usize,
        nth: impl Fn(&Machine, usize) -> Value,
    ) -> Option<Value> {
        (0..count).for_each(|at| Place::given(at).set(m, nth(m, at)));
        self.0.run(m)
    }
}
