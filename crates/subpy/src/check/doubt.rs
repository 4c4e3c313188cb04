//! How sure the checker is of a mistake. An error is certain: the expression fails whenever it is
//! reached, and nothing shows that it is meant for other values. What is only likely is a warning.

use ahash::AHashSet;
use subpy_syntax::Severity;
use subpy_syntax::ast::{Expr, ExprKind};

use super::caught::Caught;
use super::reach::Reach;
use super::{Ty, Types, each_expr};
use crate::{Type, stdlib};

/// What an inferred type rests on, which may leave room for values of other types.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Doubt(u8);

impl Doubt {
    /// It is what today's callers pass to a function, which may be written for more.
    pub const PASSED: Doubt = Doubt(1);
    /// The script tests its type, so it expects others.
    pub const TESTED: Doubt = Doubt(2);
    /// On its way it went through a call that a test may keep it from.
    pub const GUARDED: Doubt = Doubt(4);
    /// It is an item of a list to which the script may have added anything.
    pub const ADDED: Doubt = Doubt(8);
    /// Another file may assign the attribute that it was read from, or override it.
    pub const ELSEWHERE: Doubt = Doubt(16);

    pub fn with(self, other: Doubt) -> Doubt {
        Doubt(self.0 | other.0)
    }

    fn has(self, other: Doubt) -> bool {
        self.0 & other.0 != 0
    }

    /// What a call with this reach adds to the doubt of its argument.
    pub fn through_call(self, reach: Reach) -> Doubt {
        let is_guarded = match reach {
            Reach::Always => false,
            Reach::ForEachItem => self.has(Doubt::TESTED),
            Reach::Sometimes => self != Doubt::default(),
            Reach::Never => true,
        };
        if is_guarded { self.with(Doubt::GUARDED) } else { self }
    }
}

impl<'a> Types<'a> {
    /// How to report that `used` does not fit the type of its operand, if at all.
    pub(super) fn severity(&self, used: &Expr, doubt: Doubt) -> Option<Severity> {
        let reach = self.sources.reach(used);
        // In a file with errors, some calls and tests are missing from the tree.
        let is_guarded = doubt.has(Doubt::GUARDED) || reach >= Reach::Sometimes || !self.is_whole;
        let caught = self.sources.caught(used.span);
        if doubt.has(Doubt::ADDED)
            || caught == Caught::OnPurpose
            || doubt.has(Doubt::TESTED) && (is_guarded || reach == Reach::ForEachItem)
        {
            return None;
        }
        let is_likely = reach == Reach::Never
            || caught != Caught::No
            || doubt.has(Doubt::ELSEWHERE)
            || doubt.has(Doubt::PASSED) && is_guarded;
        Some(if is_likely { Severity::Warning } else { Severity::Error })
    }

    /// Whether constants or a `return` keep `expr` from ever being reached.
    pub fn is_dead(&self, expr: &Expr) -> bool {
        self.sources.reach(expr) == Reach::Never
    }
}

/// The attributes that any value of a script can have. Any other fails whatever the type is.
pub(super) struct PossibleAttributes<'a> {
    names: AHashSet<&'a str>,
    /// Some cannot be read off the source, such as those of another file's classes.
    has_unknown_fields: bool,
}

impl<'a> PossibleAttributes<'a> {
    pub fn gather(types: &Types<'a>) -> PossibleAttributes<'a> {
        let library = types.library;
        let mut names = AHashSet::from(["default_factory", "args", "name", "value"]);
        let classes = &types.sources.classes;
        let members = classes.all.iter().flat_map(|class| &class.members);
        names.extend(members.map(|member| &*member.name.text));
        names.extend(classes.attributes.stores.keys().chain(&classes.attributes.asked));
        names.extend(
            library.records.iter().flat_map(|record| record.fields).map(|field| field.name),
        );
        let methods = Type::ALL.iter().copied().flat_map(stdlib::methods);
        names.extend(methods.map(|method| method.name()));
        let modules =
            stdlib::module_names(library).filter_map(|name| stdlib::module(library, name));
        names.extend(
            modules.flat_map(|module| stdlib::members(library, module)).map(|(name, _)| name),
        );

        let is_namedtuple = |expr: &'a Expr| {
            matches!(expr.kind, ExprKind::Name(_) | ExprKind::Attribute { .. })
                && matches!(types.of(expr), Ty::Native(function) if function.name() == "namedtuple")
        };
        let (mut mentions, mut read) = (0, 0);
        each_expr(&types.analysis.module.body, &mut |expr| {
            mentions += usize::from(is_namedtuple(expr));
            if let ExprKind::Call { callee, args, .. } = &expr.kind
                && let [_, fields] = &args[..]
                && is_namedtuple(callee)
            {
                read += usize::from(add_fields(&fields.value, &mut names));
            }
        });
        let has_unknown_fields = mentions > read
            || types.analysis.scopes.links.has_company
            || classes.attributes.stores_any
            || types.is_open && !classes.all.is_empty();
        PossibleAttributes { names, has_unknown_fields }
    }

    pub fn has(&self, name: &str) -> bool {
        self.has_unknown_fields || name.starts_with('_') || self.names.contains(name)
    }
}

/// Says whether `fields` is all written out.
fn add_fields<'a>(fields: &'a Expr, names: &mut AHashSet<&'a str>) -> bool {
    match &fields.kind {
        ExprKind::Str(text) => {
            names.extend(text.split(|c: char| c == ',' || c.is_whitespace()));
            true
        }
        ExprKind::List(items) | ExprKind::Tuple(items) => {
            items.iter().all(|item| !item.starred && add_fields(&item.value, names))
        }
        _ => false,
    }
}
