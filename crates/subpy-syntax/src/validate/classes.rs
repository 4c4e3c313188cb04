//! Which special names a class may define, and which a dot may reach.

use subpy_message::msg;

use super::{Body, Place, Validator};
use crate::ast::{Name, Stmt, Target};
use crate::{Code, SPECIAL_METHODS, excerpt, is_special_method, nearest};

impl Validator<'_> {
    pub(super) fn special_names(&mut self, stmt: &Stmt, place: Place) {
        stmt.targets().iter().for_each(|target| self.stores(target));
        if place.body == Body::Class {
            stmt.each_name(&mut |name| self.class_member(name));
        }
    }

    pub(super) fn class_member(&mut self, name: &Name) {
        let text = &*name.text;
        if !name.is_dunder()
            || is_special_method(text)
            || matches!(text, "__slots__" | "__match_args__")
        {
            return;
        }
        let help = match text {
            "__new__" => msg!("set the instance up in `__init__`, or make it in a `@classmethod`"),
            "__del__" => msg!("write an ordinary method, and call it when you are done"),
            "__getattr__" | "__getattribute__" | "__setattr__" | "__delattr__" => {
                msg!("write a `@property` for each attribute, or `__getitem__` for `x[name]`")
            }
            "__get__" | "__set__" | "__delete__" | "__set_name__" => msg!("use `@property`"),
            "__enter__" | "__exit__" => msg!("there is no `with`; use `try` and `finally`"),
            "__init_subclass__" => msg!("put a decorator on each subclass"),
            "__index__" | "__trunc__" | "__floor__" | "__ceil__" => {
                msg!("define `__int__` or `__float__`, and convert with `int(x)` or `float(x)`")
            }
            "__div__" => msg!("the method for `/` is `__truediv__`"),
            "__nonzero__" => msg!("the method for truth is `__bool__`"),
            "__cmp__" => msg!("define `__eq__` and `__lt__`"),
            "__doc__" => msg!("put the text in quotes, as the first line of the class"),
            _ => match nearest(text, SPECIAL_METHODS.iter().copied()) {
                Some(meant) => msg!("did you mean `{meant}`?"),
                None => msg!("give it a name without the underscores, and use it by that name"),
            },
        };
        let what = msg!("defining `{name}` in a class", name = excerpt(text));
        self.refuse(Code::UnsupportedSpecialMethod, name.span, what, help);
    }

    pub(super) fn stores(&mut self, target: &Target) {
        target.each_attribute(&mut |_, name| {
            let help = match &*name.text {
                "__class__" => msg!("make a new instance of the other class"),
                "__name__" => msg!("to pass a function's name on, use `@functools.wraps(f)`"),
                _ => return self.attribute(name),
            };
            let what = msg!("changing `{name}`", name = name.text);
            self.refuse(Code::UnsupportedDunder, name.span, what, help);
        });
    }

    pub(super) fn attribute(&mut self, name: &Name) {
        let text = &*name.text;
        if !name.is_dunder() || is_special_method(text) || matches!(text, "__class__" | "__name__")
        {
            return;
        }
        let help = match text {
            "__dict__" => msg!("use `getattr` and `setattr`, or `asdict` for a dataclass"),
            "__qualname__" | "__module__" => msg!("use `__name__`"),
            "__bases__" | "__mro__" | "__subclasses__" => msg!("test with `issubclass(a, b)`"),
            "__setattr__" | "__getattribute__" => msg!("use `setattr` and `getattr`"),
            _ => msg!("keep what you need in an attribute with an ordinary name"),
        };
        let what = msg!("the special attribute `{name}`", name = excerpt(text));
        self.refuse(Code::UnsupportedDunder, name.span, what, help);
    }
}
