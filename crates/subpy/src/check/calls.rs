//! Calls whose arguments do not fit the parameters.

use subpy_message::{Message, msg};
use subpy_syntax::ast::{Element, Expr, Name, Params};
use subpy_syntax::{Code, Diagnostic, Span, excerpt};

use super::classes::Constructor;
use super::{Linter, Ty, missing_self};
use crate::arity::{Arity, Misfit};
use crate::{Function, advice, stdlib};

/// A function with more parameters is not checked, which keeps the work for each call small.
const MOST_PARAMS: usize = 32;

/// The parameters of a native function or a `def`, `self` aside.
struct Shape<'a> {
    names: Vec<&'a str>,
    arity: Arity,
    usage: String,
    /// It is a method whose first parameter does not look like one for the instance.
    lacks_self: bool,
}

impl<'a> Shape<'a> {
    fn native(Function { signature, .. }: &Function) -> Shape<'a> {
        let own = usize::from(signature.is_method());
        Shape {
            names: signature.names()[own..].to_vec(),
            arity: without_first(signature.arity, own),
            usage: signature.plain(),
            lacks_self: false,
        }
    }

    /// `is_bound` says that its first argument is given already.
    fn def(name: &str, params: &'a Params, is_bound: bool) -> Option<Shape<'a>> {
        let positional = params.positional();
        // A method with no parameter for its instance is reported where it is defined.
        if params.named.len() > MOST_PARAMS || is_bound && positional.is_empty() {
            return None;
        }
        let own = usize::from(is_bound);
        Some(Shape {
            names: params.named[own..].iter().map(|param| &*param.name.text).collect(),
            arity: without_first(Arity::of(params), own),
            usage: params.signature(name, is_bound),
            lacks_self: is_bound && !matches!(&*positional[0].name.text, "self" | "cls"),
        })
    }

    fn fields(usage: String, fields: &[(&'a str, bool)]) -> Shape<'a> {
        let required = fields.iter().take_while(|(_, has_default)| !has_default).count();
        Shape {
            names: fields.iter().map(|&(name, _)| name).collect(),
            arity: Arity::plain(fields.len(), required, false),
            usage,
            lacks_self: false,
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
        let has_spread = keywords.iter().any(|(name, _)| name.is_none());
        let keywords: Vec<&Name> = keywords.iter().flat_map(|(name, _)| name).collect();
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
            Ty::Def(params, _) => Shape::def(&name(), params, false)?,
            Ty::Bound(params, _) => Shape::def(&name(), params, true)?,
            Ty::Own(id) => match self.types.sources.classes.constructor(id)? {
                Constructor::Init(params) => Shape::def(&name(), params, true)?,
                ref all @ Constructor::Fields(ref fields) => {
                    Shape::fields(all.usage(&name()), fields)
                }
            },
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
            // A `*` or a `**` may bring the rest.
            Misfit::Missing if given < args.len() || has_spread => None,
            Misfit::Missing if !keywords.is_empty() || given >= shape.arity.required => {
                let mut left = given.min(shape.arity.positional)..shape.names.len();
                let name = excerpt(
                    shape.names
                        [left.find(|at| shape.arity.requires(*at) && !named.contains(at))?],
                );
                error(call, msg!("`{function}` is not given its argument `{name}`"), None)
            }
            Misfit::TooMany if shape.lacks_self && given == shape.arity.positional + 1 => {
                let message = shape.wrong_count(&function, given);
                Some(Diagnostic::new(Code::MissingSelf, call, message, missing_self::ADD_PARAMETER))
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

/// What is left to give once `count` arguments are given by position.
fn without_first(arity: Arity, count: usize) -> Arity {
    Arity {
        required: arity.required.saturating_sub(count),
        positional: arity.positional - count,
        positional_only: arity.positional_only.saturating_sub(count),
        ..arity
    }
}

/// The quick test for the usual call.
fn fits(Function { signature, .. }: &Function, count: usize) -> bool {
    signature.takes(count + usize::from(signature.is_method()))
}
