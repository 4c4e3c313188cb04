//! Putting arguments in the slots that [`Arity::bind`] finds for them, in a script's function or a
//! named tuple.

use smallvec::SmallVec;
use subpy_message::{Message, msg};

use super::registers::CHUNK;
use super::{Code, Keyword, Machine};
use crate::arity::{Arity, Misfit};
use crate::error::{Result, cut};
use crate::fail;
use crate::price::{OBJECT, VARIABLES};
use crate::value::{Tag, Value};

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
        let (params, given) = (code.params.len(), count - keywords.len());
        if params >= CHUNK
            || count >= CHUNK
            || params > code.arity.positional
            || code.arity.any_keyword
        {
            return None;
        }
        // With more than that, every keyword is a misfit.
        let placed = given.min(params);
        let mut slots = 0x7654_3210 & ((1 << (4 * placed)) - 1);
        let mut defaults: u32 = (1 << params) - (1 << placed);
        let parameters = keywords.iter().map(|keyword| code.parameter(keyword));
        let place = |nth: usize, slot: usize| {
            slots |= (slot as u32) << (4 * (placed + nth));
            defaults ^= 1 << slot;
        };
        code.arity.bind(given, parameters, place).ok()?;
        Some(Plan { placed: placed + keywords.len(), slots, defaults })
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

impl Code {
    #[inline(always)]
    fn parameter(&self, keyword: &Keyword) -> Option<usize> {
        match keyword.id {
            Keyword::COMPUTED => self.params.iter().position(|param| param.text == keyword.text),
            id => self.params.iter().position(|param| param.id == id),
        }
    }
}

/// Python's words for a keyword that does not fit, in any kind of function.
pub(super) fn keyword_misfit(name: &str, misfit: Misfit, keywords: &[Keyword]) -> Option<Message> {
    let keyword = |nth: usize| cut(&keywords[nth].text);
    match misfit {
        Misfit::Twice(nth) => {
            Some(msg!("{name}() got multiple values for argument '{key}'", key = keyword(nth)))
        }
        Misfit::Unknown(nth) => {
            Some(msg!("{name}() got an unexpected keyword argument '{key}'", key = keyword(nth)))
        }
        Misfit::TooMany | Misfit::Missing => None,
    }
}

pub(super) fn missing_argument(name: &str, parameter: &str) -> Message {
    msg!("{name}() missing required argument '{parameter}'")
}

impl Machine {
    #[inline(always)]
    pub(super) fn default_of(&self, code: &Code, function: Value, slot: usize) -> Value {
        self.seq(function)[code.captures.len() + slot - code.arity.required]
    }

    /// Takes the last `count` values off the stack.
    fn take_named(&mut self, count: usize) -> SmallVec<[Value; 4]> {
        let height = self.stack.len() - count;
        let named = self.stack[height..].into();
        self.stack.truncate(height);
        named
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
        let named = self.take_named(keywords.len());
        let (count, given) = (code.params.len(), self.stack.len() - start);
        let placed = given.min(code.arity.positional);
        let rest =
            code.arity.variadic.then(|| self.tuple_from_stack(start + placed)).transpose()?;
        let (mut paid, mut slots) =
            (Ok(()), SmallVec::<[Option<usize>; 4]>::from_elem(None, named.len()));
        let parameters = keywords.iter().map_while(|keyword| {
            paid = self.pay_bulk(count, VARIABLES);
            paid.is_ok().then(|| code.parameter(keyword))
        });
        let fit = code.arity.bind(given, parameters, |nth, slot| slots[nth] = Some(slot));
        paid?;
        self.stack.resize(start + count);
        for (slot, value) in slots.iter().zip(&named) {
            slot.iter().for_each(|slot| self.stack[start + slot] = *value);
        }
        for (at, default) in code.defaults.iter().enumerate().skip(placed) {
            if let (true, Some(default)) = (self.stack[start + at].is_unset(), default) {
                self.stack[start + at] = self.seq(function)[*default as usize];
            }
        }
        let is_whole = || !self.stack[start + placed..].iter().any(|value| value.is_unset());
        if let Some(misfit) = fit.err().or_else(|| (!is_whole()).then_some(Misfit::Missing)) {
            return self.misfit(code, misfit, given, start, keywords);
        }
        self.stack.extend(rest);
        if code.arity.any_keyword {
            self.pay(OBJECT)?;
            let others = self.new_table(Tag::Dict)?;
            for ((keyword, value), _) in
                keywords.iter().zip(named).zip(slots).filter(|(_, slot)| slot.is_none())
            {
                let name = self.str(&keyword.text)?;
                self.add_name(others, name, value)?;
            }
            self.stack.push(others);
        }
        self.check_stack()
    }

    #[cold]
    #[inline(never)]
    fn misfit(
        &self,
        code: &Code,
        misfit: Misfit,
        given: usize,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<()> {
        let (name, count) = (cut(&code.name), code.arity.positional);
        let unset = self.stack[start..].iter().position(|value| value.is_unset());
        let unset = unset.filter(|_| misfit == Misfit::Missing);
        let message = keyword_misfit(&name, misfit, keywords).unwrap_or_else(|| match unset {
            Some(at) => missing_argument(&name, &cut(&code.params[at].text)),
            None if code.arity.required < count => msg!(count =>
                "{name}() takes at most {count} positional argument but got {given}",
                "{name}() takes at most {count} positional arguments but got {given}"),
            None => msg!(count =>
                "{name}() takes {count} positional argument but got {given}",
                "{name}() takes {count} positional arguments but got {given}"),
        });
        let shown = |(at, param): (usize, &Keyword)| {
            cut(&param.text) + if code.defaults[at].is_none() { "" } else { "=..." }
        };
        let mut params: Vec<_> = code.params.iter().take(20).enumerate().map(shown).collect();
        params.extend(code.arity.variadic.then(|| "*...".into()));
        let (line, usage) =
            (self.sources.line(code.span), cut(&format!("{name}({})", params.join(", "))));
        fail!(self, TypeError, message; "line {line} defines it as {usage}")
    }

    /// The position of a field among the `names` of a named tuple, paid for.
    pub(crate) fn field_position(&self, names: Value, name: &str) -> Result<usize> {
        let names = self.seq(names);
        self.pay(names.len() as u64 * (1 + name.len() as u64 / 64))?;
        match names.iter().position(|&field| self.str_of(field).as_bytes() == name.as_bytes()) {
            Some(at) => Ok(at),
            None => fail!(self, TypeError, "got an unexpected field name '{}'", cut(name)),
        }
    }

    /// Calls a `namedtuple` class with the arguments on the stack from `start` on.
    pub(super) fn instantiate(
        &mut self,
        class: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let (names, defaults) = (self.seq(class)[1], self.seq(class)[2]);
        let (count, given) = (self.seq(names).len(), self.stack.len() - start - keywords.len());
        self.pay(OBJECT + count as u64)?;
        if given != count || !keywords.is_empty() {
            let named = self.take_named(keywords.len());
            let fields = keywords.iter().map(|keyword| self.field_position(names, &keyword.text));
            let fields = fields.collect::<Result<SmallVec<[_; 4]>>>()?;
            let required = count - self.seq(defaults).len();
            self.stack.resize(start + count);
            let place = |nth: usize, at: usize| self.stack[start + at] = named[nth];
            let arity = Arity::plain(count, required, false);
            if arity.bind(given, fields.into_iter().map(Some), place).is_err() {
                return fail!(self, TypeError,
                    "{}() takes one value for each of its fields", self.name_of_type(class);
                    "the fields are {}", self.show(names));
            }
            for (field, &default) in
                self.stack[start + required..].iter_mut().zip(self.heap.seq(defaults))
            {
                *field = if field.is_unset() { default } else { *field };
            }
        }
        self.row_from_stack(Tag::Tuple, class.handle() + 1, start)
    }
}
