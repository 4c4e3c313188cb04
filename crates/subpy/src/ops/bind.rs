//! How arguments find their parameters.

use crate::error::cut;
use crate::host::Keyword;
use crate::lower::Code;
use crate::price::VARIABLES;
use crate::{Machine, Result, Value, fail};

/// Binding up to this many parameters is covered by the price of a call.
const FREE_PARAMS: usize = 8;

impl Machine {
    /// Assigns the parameters of `code`, whose window has just opened, from the `count` arguments
    /// that `arg` gives. The last of them are named by `keywords`.
    #[inline(always)]
    pub(super) fn bind(
        &mut self,
        code: &Code,
        function: Value,
        count: usize,
        arg: impl Fn(&Machine, usize) -> Value,
        keywords: &[Keyword],
    ) -> Result<()> {
        let (params, given) = (&*code.params, count - keywords.len());
        if params.len() > FREE_PARAMS {
            self.pay_bulk(params.len(), VARIABLES)?;
        }
        let placed = given.min(params.len());
        (0..placed).for_each(|at| params[at].address.set(self, arg(self, at)));
        if code.has_rest {
            let start = self.stack.len();
            (placed..given).for_each(|at| self.stack.push(arg(self, at)));
            let rest = self.tuple_from_stack(start)?;
            code.window.local(params.len()).set(self, rest);
        } else if given > placed {
            return self.too_many(code, given);
        }
        for (keyword, at) in keywords.iter().zip(given..) {
            self.pay_bulk(params.len(), VARIABLES)?;
            match params.iter().find(|param| param.name.id == keyword.id) {
                Some(param) if param.address.get(self).is_unset() => {
                    param.address.set(self, arg(self, at));
                }
                Some(_) => return self.bad_argument(code, "got multiple values for", keyword),
                None => return self.bad_argument(code, "got an unexpected keyword", keyword),
            }
        }
        for (at, param) in params.iter().enumerate().skip(placed) {
            if param.address.get(self).is_unset() {
                let Some(default) = at.checked_sub(code.required) else {
                    return self.bad_argument(code, "missing required", &param.name);
                };
                param.address.set(self, self.seq(function)[code.captures.len() + default]);
            }
        }
        Ok(())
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
