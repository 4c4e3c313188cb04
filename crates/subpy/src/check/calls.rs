//! Calls whose arguments do not fit the parameters.

use ahash::AHashSet;
use subpy_message::{Message, msg};
use subpy_syntax::ast::{Element, Expr, Name, Params};
use subpy_syntax::{Code, Diagnostic, Span, excerpt};

use super::{Linter, Ty};
use crate::{Function, stdlib};

/// A function with more parameters is not checked, which keeps the work for each call small.
const MOST_PARAMS: usize = 32;

/// The parameters of a native function or a `def`, `self` aside.
struct Shape<'a> {
    names: Vec<&'a str>,
    required: usize,
    positional: usize,
    positional_only: usize,
    variadic: bool,
    any_keyword: bool,
    usage: String,
}

impl<'a> Shape<'a> {
    fn native(function: &Function) -> Shape<'a> {
        let signature = &function.signature;
        let own = usize::from(signature.names().first() == Some(&"self"));
        Shape {
            names: signature.names()[own..].to_vec(),
            required: signature.required - own,
            positional: signature.positional - own,
            positional_only: signature.positional_only.saturating_sub(own),
            variadic: signature.variadic,
            any_keyword: signature.any_keyword,
            usage: signature.plain(),
        }
    }

    fn def(name: &str, params: &'a Params) -> Shape<'a> {
        Shape {
            names: params.named.iter().map(|param| &*param.name.text).collect(),
            required: params.named.len() - params.defaults().count(),
            positional: params.named.len(),
            positional_only: 0,
            variadic: params.rest.is_some(),
            any_keyword: false,
            usage: params.signature(name),
        }
    }

    fn wrong_count(&self, function: &str, given: usize) -> Message {
        let count = if given < self.required { self.required } else { self.positional };
        if self.required == self.positional && !self.variadic {
            msg!(count => "`{function}` takes {count} argument, but is given {given}",
                "`{function}` takes {count} arguments, but is given {given}")
        } else if given < self.required {
            msg!(count => "`{function}` takes at least {count} argument, but is given {given}",
                "`{function}` takes at least {count} arguments, but is given {given}")
        } else {
            msg!(count => "`{function}` takes at most {count} argument, but is given {given}",
                "`{function}` takes at most {count} arguments, but is given {given}")
        }
    }
}

impl<'a> Linter<'_, 'a> {
    pub(super) fn arguments(
        &self,
        call: Span,
        callee: &Expr,
        ty: Ty<'a>,
        args: &[Element],
        keywords: &[(Name, Expr)],
    ) -> Option<Diagnostic> {
        let name = || self.text(callee.span);
        let shape = match ty {
            Ty::Native(function) | Ty::Method(function)
                if keywords.is_empty() && fits(function, args.len()) =>
            {
                return None;
            }
            Ty::Native(function) if self.is_whole || !stdlib::is_standard(function) => {
                Shape::native(function)
            }
            _ if !self.is_whole => return None,
            Ty::Method(function) => Shape::native(function),
            Ty::Class(ty) => Shape::native(stdlib::constructor(ty)?),
            Ty::Def(params, _) if params.named.len() <= MOST_PARAMS => Shape::def(&name(), params),
            _ => return None,
        };
        let function = name();
        let error = |span, message: Message, hint: Option<&str>| {
            let help = hint.map_or_else(
                || msg!("it is called as `{usage}`", usage = shape.usage),
                |near| msg!("did you mean `{near}`?"),
            );
            Some(Diagnostic::new(Code::WrongArguments, span, message, help))
        };
        let given = args.iter().filter(|arg| !arg.starred).count();
        let is_exact = given == args.len();
        if (given > shape.positional && !shape.variadic)
            || (given < shape.required && is_exact && keywords.is_empty())
        {
            return error(call, shape.wrong_count(&function, given), None);
        }
        let by_name = &shape.names[shape.positional_only..];
        let mut named = AHashSet::new();
        for (Name { text, span }, _) in keywords {
            match by_name
                .iter()
                .position(|name| **name == **text)
                .map(|at| at + shape.positional_only)
            {
                Some(at) if at < given.min(shape.positional) => {
                    return error(
                        *span,
                        msg!("`{function}` is given `{name}` twice", name = excerpt(text)),
                        None,
                    );
                }
                Some(at) => named.extend([at]),
                None if shape.any_keyword => {}
                None => {
                    let near = self.speller.nearest(text, by_name.iter().copied());
                    return error(
                        *span,
                        msg!(
                            "`{function}` takes no argument by the name `{name}`",
                            name = excerpt(text)
                        ),
                        near,
                    );
                }
            }
        }
        let missing = (given..shape.required).find(|at| is_exact && !named.contains(at))?;
        let name = excerpt(shape.names[missing]);
        error(call, msg!("`{function}` is not given its argument `{name}`"), None)
    }
}

/// The quick test for the usual call.
fn fits(function: &Function, count: usize) -> bool {
    function
        .signature
        .takes(count + usize::from(function.signature.names().first() == Some(&"self")))
}
