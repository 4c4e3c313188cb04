//! Calls whose arguments do not fit the parameters.

use subpy_message::{Message, msg};
use subpy_syntax::ast::{Element, Expr, Name, Params};
use subpy_syntax::{Code, Diagnostic, Span, excerpt};

use super::{Linter, Ty};
use crate::arity::{Arity, Misfit};
use crate::{Function, advice, stdlib};

/// A function with more parameters is not checked, which keeps the work for each call small.
const MOST_PARAMS: usize = 32;

/// The parameters of a native function or a `def`, `self` aside.
struct Shape<'a> {
    names: Vec<&'a str>,
    arity: Arity,
    usage: String,
}

impl<'a> Shape<'a> {
    fn native(Function { signature, .. }: &Function) -> Shape<'a> {
        let (own, arity) = (usize::from(signature.is_method()), signature.arity);
        Shape {
            names: signature.names()[own..].to_vec(),
            arity: Arity {
                required: arity.required - own,
                positional: arity.positional - own,
                positional_only: arity.positional_only.saturating_sub(own),
                ..arity
            },
            usage: signature.plain(),
        }
    }

    fn def(name: &str, params: &'a Params) -> Shape<'a> {
        Shape {
            names: params.named.iter().map(|param| &*param.name.text).collect(),
            arity: Arity::of(params),
            usage: params.signature(name),
        }
    }

    fn wrong_count(&self, function: &str, given: usize) -> Message {
        let Arity { required, positional, variadic, .. } = self.arity;
        let count = if given < required { required } else { positional };
        if required == positional && !variadic {
            msg!(count => "`{function}` takes {count} argument, but is given {given}",
                "`{function}` takes {count} arguments, but is given {given}")
        } else if given < required {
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
        keywords: &[(Option<Name>, Expr)],
    ) -> Option<Diagnostic> {
        let name = || self.text(callee.span);
        let keywords: Vec<&Name> =
            keywords.iter().map(|(name, _)| name.as_ref()).collect::<Option<_>>()?;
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
                advice::did_you_mean,
            );
            Some(Diagnostic::new(Code::WrongArguments, span, message, help))
        };
        let given = args.iter().filter(|arg| !arg.starred).count();
        let parameter = |name: &Name| shape.names.iter().position(|known| **known == *name.text);
        let (parameters, mut named) = (keywords.iter().map(|name| parameter(name)), Vec::new());
        match shape.arity.bind(given, parameters, |_, at| named.push(at)).err()? {
            // A `*` may bring the rest.
            Misfit::Missing if given < args.len() => None,
            Misfit::Missing if !keywords.is_empty() || given >= shape.arity.required => {
                let name = excerpt(
                    shape.names[(given..)
                        .take(shape.names.len())
                        .find(|at| shape.arity.requires(*at) && !named.contains(at))?],
                );
                error(call, msg!("`{function}` is not given its argument `{name}`"), None)
            }
            Misfit::Missing | Misfit::TooMany => {
                error(call, shape.wrong_count(&function, given), None)
            }
            Misfit::Twice(nth) => {
                let Name { text, span } = keywords[nth];
                error(
                    *span,
                    msg!("`{function}` is given `{name}` twice", name = excerpt(text)),
                    None,
                )
            }
            Misfit::Unknown(nth) => {
                let (Name { text, span }, by_name) = (keywords[nth], shape.arity.positional_only..);
                let (name, near) = (
                    excerpt(text),
                    self.speller.nearest(text, shape.names[by_name].iter().copied()),
                );
                error(*span, msg!("`{function}` takes no argument by the name `{name}`"), near)
            }
        }
    }
}

/// The quick test for the usual call.
fn fits(Function { signature, .. }: &Function, count: usize) -> bool {
    signature.takes(count + usize::from(signature.is_method()))
}
