//! What `functools.total_ordering` adds to a class.

use subpy_syntax::ast::CmpOp;

use crate::runtime::{Part, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail, refuse};

/// In the order in which `total_ordering` prefers to build on them.
const ORDERS: [CmpOp; 4] = [CmpOp::Lt, CmpOp::Le, CmpOp::Gt, CmpOp::Ge];

pub(super) fn complete(m: &mut Machine, class: Value) -> Result<()> {
    if class.tag != Tag::Class {
        return refuse!(m, TypeError, "@total_ordering goes only above a class of your own");
    }
    // These have all four from `tuple` or `int`.
    if m.part(class, Part::Fields).is_some() || m.origin(class).is(Type::IntEnum.value()) {
        return Ok(());
    }
    m.pay_items(ORDERS.len() * m.lineage(class).count())?;
    let names = ORDERS.map(|op| Special::comparison(op).name().text);
    let has = names.map(|name| m.lineage(class).any(|class| m.defined(class, name).is_some()));
    let Some(given) = has.iter().position(|&has| has) else {
        return fail!(m, ValueError, "must define at least one ordering operation: < > <= >=";
            "give the class a method `def __lt__(self, other):`");
    };
    for wanted in (0..ORDERS.len()).filter(|&at| !has[at]) {
        let name = Value::short(names[wanted]);
        let method = m.new_object(Type::Comparison, &[given, wanted].map(Value::count))?;
        let method = m.function_like(method, name)?;
        m.define_attribute(class, name, method)?;
    }
    Ok(())
}

/// One comparison from another, and from equality where that is needed too.
pub(super) fn derived(m: &mut Machine, method: Value, a: Value, b: Value) -> Result<Value> {
    let [given, wanted] = [0, 1].map(|at| ORDERS[m.seq(method)[at].i64() as usize]);
    let is_strict = |op| matches!(op, CmpOp::Lt | CmpOp::Gt);
    let is_less = |op| matches!(op, CmpOp::Lt | CmpOp::Le);
    let Some(mut answer) = m.call_special(Special::comparison(given), [a, b])? else {
        return Ok(Value::NOT_IMPLEMENTED);
    };
    if answer.is(Value::NOT_IMPLEMENTED) {
        return Ok(answer);
    }
    m.root(answer);
    let (mut holds, is_opposite) = (m.is_true(answer)?, is_less(given) != is_less(wanted));
    if is_opposite {
        holds = !holds;
        answer = Value::bool(holds);
    }
    let is_settled = is_opposite && is_strict(given) != is_strict(wanted);
    match (is_strict(wanted), holds) {
        (true, true) if !is_settled => m.comparison(CmpOp::Ne, a, b),
        (false, false) if !is_settled => m.comparison(CmpOp::Eq, a, b),
        _ => Ok(answer),
    }
}
