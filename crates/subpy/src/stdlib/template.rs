//! `str.format`

use subpy_syntax::ast::Conversion;

use super::Attribute;
use super::typed::Named;
use crate::error::cut;
use crate::price::{ACCESS, EXAMINED_BYTES, FORMAT};
use crate::{Machine, Message, Result, Value, fail};

/// Looking an attribute up by its text, which lowering otherwise does once.
pub(super) const ATTRIBUTE_SEARCH: u64 = 200;

/// Where the fields that have names come from.
#[derive(Clone, Copy)]
enum Names<'a> {
    Keywords(Named<'a>),
    Mapping(Value),
}

struct Template<'a> {
    values: &'a [Value],
    named: Names<'a>,
    /// The next `{}`, or `None` once a field has had a number.
    automatic: Option<usize>,
}

/// `template.format(*values, **named)`
pub(super) fn fill_template(
    m: &mut Machine,
    template: Value,
    values: &[Value],
    named: Named,
) -> Result<Value> {
    fill(m, template, values, Names::Keywords(named))
}

/// `template.format_map(mapping)`
pub(super) fn fill_from_mapping(m: &mut Machine, template: Value, mapping: Value) -> Result<Value> {
    fill(m, template, &[], Names::Mapping(mapping))
}

fn fill(m: &mut Machine, template: Value, values: &[Value], named: Names) -> Result<Value> {
    m.pay_bulk(m.str_of(template).size(), EXAMINED_BYTES)?;
    let text = m.str_of(template).to_string();
    // A field can call a `defaultdict`'s factory, so copies can pile up. Each is counted.
    let counted = m.str(&text)?;
    m.root(counted);
    Template { values, named, automatic: Some(0) }.fill(m, &text, 2)
}

impl Template<'_> {
    fn fill(&mut self, m: &mut Machine, mut text: &str, levels: u32) -> Result<Value> {
        let start = m.start_text();
        while let Some(at) = text.find(['{', '}']) {
            let (brace, rest) = text[at..].split_at(1);
            m.push_text(&text[..at])?;
            text = if let Some(rest) = rest.strip_prefix(brace) {
                m.push_text(brace)?;
                rest
            } else if let Some(end) = closing_brace(rest).filter(|_| brace == "{") {
                m.scoped(|m| self.field(m, &rest[..end], levels))?;
                &rest[end + 1..]
            } else {
                return fail!(m, ValueError, "Single '{brace}' encountered in format string";
                    "write `{brace}{brace}` for the character itself");
            };
        }
        m.push_text(text)?;
        m.finish_text(start)
    }

    fn field(&mut self, m: &mut Machine, field: &str, levels: u32) -> Result<()> {
        m.pay(FORMAT)?;
        let (name, rest) = field.split_at(name_length(field));
        let (conversion, spec) = rest.split_once(':').unwrap_or((rest, ""));
        if levels == 0 || name.split('[').next().is_some_and(|first| first.contains('{')) {
            return fail!(m, ValueError, "unexpected '{{' in a format field");
        }
        let value = self.look_up(m, name)?;
        let conversion = match conversion {
            "" => None,
            "!s" => Some(Conversion::Str),
            "!r" => Some(Conversion::Repr),
            _ => {
                return fail!(m, ValueError, "unknown conversion in a format field";
                    "the conversions are `!r` and `!s`");
            }
        };
        let value = m.convert(value, conversion)?;
        m.root(value);
        let spec = self.fill(m, spec, levels - 1)?;
        m.with_buffer(|m, out| m.write_with_spec(out, value, spec))
    }

    fn look_up(&mut self, m: &mut Machine, name: &str) -> Result<Value> {
        let (first, mut path) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
        let mut value = self.argument(m, first)?;
        while !path.is_empty() {
            m.pay(ACCESS + FORMAT)?;
            let attribute = path
                .strip_prefix('.')
                .map(|rest| rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())));
            let key = path.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            let Some((part, rest)) = attribute.or(key).filter(|(part, _)| !part.is_empty()) else {
                return fail!(m, ValueError, "a format field has an empty or unclosed part");
            };
            let text = m.str(part)?;
            value = match attribute {
                Some(_) => m.holding([value, text], |m| {
                    m.pay(ATTRIBUTE_SEARCH)?;
                    m.attribute(value, &Attribute::new(m.library(), part, text))
                })?,
                None => m.item(value, index(part).map_or(text, Value::int))?,
            };
            path = rest;
        }
        Ok(value)
    }

    fn argument(&mut self, m: &mut Machine, name: &str) -> Result<Value> {
        let named = match self.named {
            Names::Keywords(named) => named,
            Names::Mapping(_) if name.is_empty() || index(name).is_some() => {
                return fail!(m, ValueError, "Format string contains positional fields");
            }
            Names::Mapping(mapping) => return m.str(name).and_then(|key| m.item(mapping, key)),
        };
        let position = match (index(name), self.automatic) {
            (Some(position), None | Some(0)) => {
                self.automatic = None;
                position
            }
            (None, Some(next)) if name.is_empty() => {
                self.automatic.replace(next + 1).unwrap_or(0) as i64
            }
            (None, _) if !name.is_empty() => {
                m.pay_items(named.each().count())?;
                return match named.each().find(|&(keyword, _)| keyword == name) {
                    Some((_, value)) => Ok(value),
                    None => {
                        let key = m.str(name)?;
                        fail!(m, KeyError, Message::verbatim(format!("'{}'", cut(name))))
                            .map_err(|_| m.word_later([Value::UNSET, key], |_, _, _| {}))
                    }
                };
            }
            _ => return fail!(m, ValueError, "cannot mix automatic and manual field numbering"),
        };
        let found = usize::try_from(position).ok().and_then(|at| self.values.get(at));
        found.map_or_else(
            || {
                fail!(
                    m,
                    IndexError,
                    "Replacement index {position} out of range for positional args tuple"
                )
            },
            |&value| Ok(value),
        )
    }
}

fn index(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The length of a field's name: up to `!`, `:` or `}`, unless that is inside `[]`.
fn name_length(field: &str) -> usize {
    let mut in_key = false;
    let ends = |c: char| {
        in_key = c == '[' || (in_key && c != ']');
        !in_key && matches!(c, '!' | ':' | '}')
    };
    field.find(ends).unwrap_or(field.len())
}

/// The place of the `}` that ends the field which `text` starts with.
fn closing_brace(text: &str) -> Option<usize> {
    let (name, mut depth) = (name_length(text), 1);
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    text[name..].find(closes).map(|at| name + at)
}
