//! The fuel of one entry into the machine, and the loop that is to blame when it runs out.

use std::cell::Cell;

use subpy_message::{Message, msg};
use subpy_syntax::Span;

use super::Machine;
use crate::error::{Error, ErrorKind, Raised, Result};
use crate::price::ITEM;

#[derive(Default)]
pub(super) struct Fuel {
    left: Cell<u64>,
    budget: u64,
    hottest: LoopRun,
}

/// One run of a loop.
#[derive(Default)]
struct LoopRun {
    spent: u64,
    fuel_at_start: u64,
    span: Span,
}

impl Fuel {
    #[inline]
    pub fn new(budget: u64) -> Fuel {
        Fuel { left: Cell::new(budget), budget, hottest: LoopRun::default() }
    }
}

impl Machine {
    /// The fuel that remains of the budget.
    #[inline(always)]
    pub fn fuel_left(&self) -> u64 {
        self.fuel.left.get()
    }

    #[inline(always)]
    pub(super) fn set_fuel_left(&mut self, left: u64) {
        self.fuel.left.set(left);
    }

    /// The fuel used since the last [`enter`](Machine::enter) or [`run`](Machine::run) began.
    pub fn fuel_used(&self) -> u64 {
        self.fuel.budget - self.fuel.left.get()
    }

    /// Takes `price` from the fuel, or raises `OutOfFuel`. Pay before doing the work.
    #[inline(always)]
    pub fn pay(&self, price: u64) -> Result<()> {
        let (left, is_short) = self.fuel.left.get().overflowing_sub(price);
        self.fuel.left.set(left);
        if is_short { Err(self.out_of_fuel()) } else { Ok(()) }
    }

    /// Pays for working through `count` items.
    #[inline(always)]
    pub(crate) fn pay_items(&self, count: usize) -> Result<()> {
        self.pay(count as u64 * ITEM)
    }

    /// Pays one unit for each `per_unit` of `count`.
    #[inline(always)]
    pub(crate) fn pay_bulk(&self, count: usize, per_unit: u64) -> Result<()> {
        self.pay(count as u64 / per_unit)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn out_of_fuel(&self) -> Raised {
        self.fuel.left.set(0);
        self.raise(
            ErrorKind::OutOfFuel,
            msg!("used up all {fuel} fuel", fuel = self.fuel.budget),
            None,
        )
    }

    /// Notes a loop that began with `fuel_at_start` and has ended or failed.
    #[inline(always)]
    pub(crate) fn leave_loop(&mut self, fuel_at_start: u64, span: Span) {
        let (spent, hottest) = (fuel_at_start - self.fuel_left(), &mut self.fuel.hottest);
        if spent > hottest.spent {
            // An outer loop is to blame only if the one inside it was not most of its cost.
            let encloses = fuel_at_start >= hottest.fuel_at_start;
            if !encloses || spent / 2 >= hottest.spent {
                *hottest = LoopRun { spent, fuel_at_start, span };
            }
        }
    }

    pub(super) fn fuel_hint(&self, error: &Error) -> Message {
        let Fuel { budget, hottest, .. } = &self.fuel;
        let percent = u128::from(hottest.spent) * 100 / u128::from(*budget.max(&1));
        match error.recursive_function() {
            _ if percent >= 20 && !error.frames.is_empty() => {
                let line = self.sources.line(hottest.span);
                let place = match &self.sources[hottest.span.file].path {
                    _ if error.frames[0].span.file == hottest.span.file => msg!("line {line}"),
                    Some(file) => msg!("line {line} of {file}", file = file.to_string()),
                    None => msg!("line {line} of the main file"),
                };
                msg!(
                    "the loop on {place} used {percent}% of the fuel; check that it ends, or let it \
                     do less"
                )
            }
            _ if self.pays_upkeep() => msg!(
                "it holds so much that counting its memory costs fuel, which new data pays; keep \
                 fewer lists, tuples and the like"
            ),
            Some(name) => msg!(
                "{name} calls itself very often; let it stop sooner, or keep its results in a dict"
            ),
            None => msg!(
                "big lists and strings cost fuel by their size, and so does each call; do less at \
                 a time"
            ),
        }
    }
}
