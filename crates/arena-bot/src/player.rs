//! One bot in one match.

use std::rc::Rc;

use arena_engine::{Action, Side, checksum};
use subpy::{Error, Machine, Settings, Value, fail};

use crate::action::read_action;
use crate::api::{TankFields, state};
use crate::bot::{UPDATE, UPDATE_HELP};
use crate::bot_host::BotHost;
use crate::fault::Faults;
use crate::snapshot::Snapshot;
use crate::{Bot, Fault, LOAD_FUEL, MEMORY, Prints, Shape};

/// What one call of `update` did.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// What it asked for; [`Action::IDLE`] after a fault.
    pub action: Action,
    /// The fuel that it used.
    pub fuel: u64,
    /// The fault that it ended with, with this call's own message and values.
    pub fault: Option<&'a Fault>,
    /// What it printed; in frame 0, after what the top level did.
    pub prints: Prints<'a>,
    /// What it drew.
    pub shapes: &'a [Shape],
}

pub(crate) struct Player {
    pub name: String,
    /// Boxed, since it is large and a match is moved about on its caller's stack.
    pub machine: Box<Machine>,
    update_slot: usize,
    pub fuel_max: u64,
    pub fuel_total: u64,
    pub load_fuel: u64,
    pub has_acted: bool,
    pub faults: Faults,
    last_action: Action,
    last_fault: Option<Box<Fault>>,
}

impl Player {
    pub fn new(bot: &Bot, side: Side, seed: u64, start: &Rc<Snapshot>) -> Self {
        let seed = checksum([seed, side as u64].map(u64::to_le_bytes).as_flattened());
        let settings = Settings { memory: MEMORY, seed, ..Settings::default() };
        let machine = Machine::new(&bot.program, settings, BotHost::new(side, start.clone()));
        Self {
            name: bot.name().to_owned(),
            update_slot: machine.global_slot(UPDATE).expect("`Bot::new` has checked for it"),
            machine: Box::new(machine),
            fuel_max: 0,
            fuel_total: 0,
            load_fuel: 0,
            has_acted: false,
            faults: Faults::default(),
            last_action: Action::IDLE,
            last_fault: None,
        }
    }

    /// Runs the top level, which must leave an `update` that can be called.
    pub fn load(&mut self) -> Result<(), Box<Error>> {
        self.machine.run(LOAD_FUEL)?;
        self.load_fuel = self.machine.fuel_used();
        let update = self.machine.global_at(self.update_slot);
        self.machine.enter(LOAD_FUEL, |m| match update {
            Some(update) if m.accepts(update, 1) => Ok(()),
            Some(update) if m.is_callable(update) => {
                fail!(m, TypeError, "update() must take one argument, the state"; UPDATE_HELP)
            }
            Some(other) => {
                fail!(m, TypeError, "`update` must be a function, not {}", m.type_name(other);
                    UPDATE_HELP)
            }
            None => fail!(m, NameError, "the file ran to its end without defining `update`";
                UPDATE_HELP),
        })
    }

    /// Calls `update`.
    #[inline]
    pub fn decide(
        &mut self,
        now: &Rc<Snapshot>,
        me: &TankFields,
        enemy: &TankFields,
        fuel: u64,
    ) -> Action {
        let m = &mut self.machine;
        m.host_mut::<BotHost>().begin_call(now);
        let update = m.global_at(self.update_slot).unwrap_or(Value::NONE);
        let returned = m.enter(fuel, |m| {
            let state = state(m, now, me, enemy)?;
            let returned = m.call(update, &[state])?;
            read_action(m, returned)
        });
        self.fuel_max = self.fuel_max.max(m.fuel_used());
        self.fuel_total += m.fuel_used();
        self.last_fault = None;
        let action = match returned {
            Ok(Ok(action)) => action,
            Ok(Err(bad)) => self.idle_after(Fault::bad_action(*bad, &self.machine, now.frame)),
            Err(error) => self.idle_after(Fault::raised(error, now.frame)),
        };
        self.last_action = action;
        self.has_acted |= action != Action::IDLE;
        action
    }

    #[cold]
    fn idle_after(&mut self, fault: Fault) -> Action {
        self.faults.add(&fault);
        self.last_fault = Some(Box::new(fault));
        Action::IDLE
    }

    pub fn host(&self) -> &BotHost {
        self.machine.host()
    }

    pub fn turn(&self) -> Turn<'_> {
        let host = self.host();
        Turn {
            action: self.last_action,
            fuel: self.machine.fuel_used(),
            fault: self.last_fault.as_deref(),
            prints: host.log.lines_of(host.now.frame),
            shapes: &host.shapes,
        }
    }
}
