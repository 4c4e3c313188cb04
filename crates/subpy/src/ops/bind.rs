//! How arguments find their parameters.

use smallvec::SmallVec;

use crate::error::cut;
use crate::host::Keyword;
use crate::lower::Code;
use crate::price::VARIABLES;
use crate::registers::CHUNK;
use crate::{Machine, Result, Value, fail};

/// Where the arguments of a right call go, if all the parameters fit in one chunk of registers.
pub(super) struct Plan {
    /// How many arguments go to named parameters; `*rest` gets the others.
    pub placed: usize,
    /// The slot of each of those, in four bits.
    slots: u32,
    /// A bit for each slot that gets its default.
    defaults: u32,
}

impl Plan {
    #[inline(always)]
    pub fn new(code: &Code, count: usize, keywords: &[Keyword]) -> Option<Plan> {
        let (params, given) = (&*code.params, count - keywords.len());
        let has_extra = given > params.len();
        if params.len() >= CHUNK
            || count >= CHUNK
            || has_extra && !(code.has_rest && keywords.is_empty())
        {
            return None;
        }
        let given = given.min(params.len());
        let (mut slots, mut defaults) =
            (0x7654_3210 & ((1 << (4 * given)) - 1), (1 << params.len()) - (1 << given));
        for (keyword, at) in keywords.iter().zip(given..) {
            let slot = params
                .iter()
                .position(|param| param.id == keyword.id)
                .filter(|slot| defaults >> slot & 1 == 1)?;
            slots |= (slot as u32) << (4 * at);
            defaults ^= 1 << slot;
        }
        let plan = Plan { placed: given + keywords.len(), slots, defaults };
        (plan.defaults.trailing_zeros() as usize >= code.required).then_some(plan)
    }

    #[inline(always)]
    pub fn fill(
        mut self,
        m: &mut Machine,
        code: &Code,
        function: Value,
        args: &[Value],
        rest: Value,
    ) {
        let register = |slot: u32| code.window.early(slot as usize);
        for arg in args {
            register(self.slots).set(m, arg.fieldwise());
            self.slots >>= 4;
        }
        while self.defaults != 0 {
            let slot = self.defaults.trailing_zeros();
            register(slot).set(m, m.default_of(code, function, slot as usize));
            self.defaults &= self.defaults - 1;
        }
        register(code.params.len() as u32).set(m, rest);
    }
}

impl Machine {
    #[inline(always)]
    fn default_of(&self, code: &Code, function: Value, slot: usize) -> Value {
        self.seq(function)[code.captures.len() + slot - code.required]
    }

    /// Replaces the arguments on the stack from `start` on by the value of each parameter. The last
    /// of them are named by `keywords`.
    pub(super) fn bind(
        &mut self,
        code: &Code,
        function: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<()> {
        let (count, given) = (code.params.len(), self.stack.len() - start - keywords.len());
        if given > count && !code.has_rest {
            return self.too_many(code, given);
        }
        let named = SmallVec::<[Value; 4]>::from(&self.stack[start + given..]);
        self.stack.truncate(start + given);
        let rest =
            code.has_rest.then(|| self.tuple_from_stack(start + given.min(count))).transpose()?;
        self.stack.resize(start + count, Value::UNSET);
        for (keyword, value) in keywords.iter().zip(named) {
            self.pay_bulk(count, VARIABLES)?;
            let at = code.params.iter().position(|param| param.id == keyword.id);
            match at.map(|at| &mut self.stack[start + at]) {
                Some(slot) if slot.is_unset() => *slot = value,
                Some(_) => return self.bad_argument(code, "got multiple values for", keyword),
                None => return self.bad_argument(code, "got an unexpected keyword", keyword),
            }
        }
        for at in given..count {
            match self.stack[start + at].is_unset() {
                true if at < code.required => {
                    return self.bad_argument(code, "missing required", &code.params[at]);
                }
                true => self.stack[start + at] = self.default_of(code, function, at),
                false => {}
            }
        }
        self.stack.extend(rest);
        self.check_stack()
    }

    #[cold]
    #[inline(never)]
    fn bad_argument(&self, code: &Code, problem: &str, name: &Keyword) -> Result<()> {
        fail!(self, TypeError, "{}() {problem} argument '{}'", cut(&code.name), cut(&name.text);
            "{}", code.usage())
    }

    #[cold]
    fn too_many(&self, code: &Code, given: usize) -> Result<()> {
        let (name, count) = (cut(&code.name), code.params.len());
        let plural = if count == 1 { "" } else { "s" };
        let most = if code.required < count { "at most " } else { "" };
        fail!(self, TypeError,
            "{name}() takes {most}{count} positional argument{plural} but got {given}";
            "{}", code.usage())
    }
}
