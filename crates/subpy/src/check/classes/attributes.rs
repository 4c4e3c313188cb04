//! What a file does with each name after a dot, whatever stands before it.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::ast::*;

use super::{ClassId, Classes, Receiver};
use crate::check::{each_expr, each_stmt};
use crate::resolve::{Meaning, Scopes, VariableId};

#[derive(Default)]
pub(in crate::check) struct Attributes<'a> {
    /// The values that each is given. One that is not written out, or a `del`, is `None`.
    pub stores: AHashMap<&'a str, Vec<Option<&'a Expr>>>,
    /// `setattr` may store into any.
    pub stores_any: bool,
    /// How often each is read.
    pub reads: AHashMap<&'a str, usize>,
    pub calls: AHashMap<&'a str, Vec<&'a Expr>>,
    /// Those that `hasattr` or `getattr` asks for.
    pub asked: AHashSet<&'a str>,
    /// Those that are taken from a class, so that the script chooses the first argument.
    pub unbound: AHashSet<&'a str>,
    /// Those of them that are handed something other than a method's own instance.
    pub borrowed: AHashSet<&'a str>,
    pub(super) through_self: Vec<(ClassId, &'a Name)>,
}

impl<'a> Attributes<'a> {
    pub fn gather(module: &'a Module, scopes: &Scopes, classes: &Classes<'a>) -> Attributes<'a> {
        let variable = |name: &Name| match scopes.meaning(name) {
            Meaning::Variable(id) => Some(id),
            _ => None,
        };
        let mut receivers: AHashMap<VariableId, ClassId> = AHashMap::new();
        for (id, class) in classes.all.iter().enumerate() {
            let methods = class.methods.iter().filter(|it| it.receiver != Some(Receiver::Nothing));
            let firsts = methods.filter_map(|it| variable(&it.params.positional().first()?.name));
            receivers.extend(firsts.map(|first| (first, id)));
        }
        let receiver = |expr: &Expr| match &expr.kind {
            ExprKind::Name(name) => receivers.get(&variable(name)?).copied(),
            _ => None,
        };

        let (mut all, mut seen) = (Attributes::default(), AHashSet::new());
        let mut store = |all: &mut Attributes<'a>, target: &'a Target, value: Option<&'a Expr>| {
            let value = value.filter(|_| matches!(target.kind, TargetKind::Attribute { .. }));
            target.each_attribute(&mut |object, name| {
                all.stores.entry(&name.text).or_default().push(value);
                let class = receiver(object).filter(|&class| seen.insert((class, &*name.text)));
                all.through_self.extend(class.map(|class| (class, name)));
            });
        };
        each_stmt(&module.body, &mut |stmt| {
            let value =
                if let StmtKind::Assign { value, .. } = &stmt.kind { Some(value) } else { None };
            stmt.targets().iter().for_each(|target| store(&mut all, target, value));
        });
        // A call is visited just before its callee.
        let mut understood = None;
        each_expr(&module.body, &mut |expr| match &expr.kind {
            ExprKind::Comprehension(it) => {
                it.clauses.iter().for_each(|clause| store(&mut all, &clause.target, None));
            }
            ExprKind::Call { callee, args, .. } => {
                if let ExprKind::Attribute { name, .. } = &callee.kind {
                    all.calls.entry(&name.text).or_default().push(expr);
                    understood =
                        args.first().and_then(|arg| receiver(&arg.value)).map(|_| callee.span);
                } else if let [
                    _,
                    Element { value: Expr { kind: ExprKind::Str(name), .. }, .. },
                    ..,
                ] = &args[..]
                {
                    match classes.imported.name(callee) {
                        Some("setattr") => all.stores.entry(name).or_default().push(None),
                        Some("hasattr" | "getattr") => _ = all.asked.insert(name),
                        _ => return,
                    }
                    understood = Some(callee.span);
                }
            }
            ExprKind::Attribute { object, name } => {
                *all.reads.entry(&name.text).or_default() += 1;
                if classes.named(object, scopes).is_some() {
                    all.unbound.insert(&name.text);
                    all.borrowed.extend((understood != Some(expr.span)).then_some(&*name.text));
                }
            }
            ExprKind::Name(_) if understood != Some(expr.span) => {
                all.stores_any |= classes.imported.name(expr) == Some("setattr");
            }
            _ => {}
        });
        all
    }

    pub fn may_be_stored(&self, name: &str) -> bool {
        self.stores_any || self.stores.contains_key(name)
    }
}
