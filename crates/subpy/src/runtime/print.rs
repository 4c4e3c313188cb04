//! `str()` and `repr()`, and the short form of a value that messages and debuggers show.

use super::{LEAST_WEIGHT, Machine, Owner, Part};
use crate::error::{Raised, Result, SHOWN_CHARS, cut};
use crate::price::{COPIED_BYTES, EXAMINED_BYTES, FLOAT_TEXT, FORMAT};
use crate::refuse;
use crate::text::float::push_repr;
use crate::text::{push_display, push_escaped, push_int};
use crate::types::Type;
use crate::value::{Tag, Value};

impl Machine {
    /// `repr(value)` cut at 200 characters. It costs no fuel and changes nothing, so a field of
    /// a lazy record that has not been read yet shows as `...`.
    pub fn show(&self, value: Value) -> String {
        let shown = self.glimpse(value);
        self.rising.owe(10 + shown.len() as u64 / 2);
        shown
    }

    /// As `show`, but no script that catches an error will pay for it.
    pub(crate) fn glimpse(&self, value: Value) -> String {
        let mut out = String::new();
        let _ = Printer::new(self, &mut out, true).value(value);
        cut(&out)
    }

    /// `repr(value)`, paid for.
    pub fn repr(&mut self, value: Value) -> Result<String> {
        let mut out = String::new();
        self.write_repr(&mut out, value)?;
        self.pay_bulk(out.len(), COPIED_BYTES).map(|()| out)
    }

    /// `str(value)`, paid for.
    pub fn to_str(&mut self, value: Value) -> Result<Value> {
        if value.is_str() { Ok(value) } else { self.compose(|m, out| m.write_plain(out, value)) }
    }

    /// Appends `str(value)`.
    #[inline]
    pub(crate) fn write_plain(&mut self, out: &mut String, value: Value) -> Result<()> {
        match value.tag {
            Tag::Short | Tag::Str => {
                let text = self.str_of(value);
                self.pay(FORMAT)?;
                self.afford_text(out, text.size() as u64).map(|()| text.push_to(out))
            }
            Tag::Int => self.pay(FORMAT).map(|()| push_int(out, value.i64())),
            _ if self.is_object(value) => self
                .parked(out, |m| m.object_str(value))
                .and_then(|text| self.write_plain(out, text)),
            _ => self.write_repr(out, value),
        }
    }

    pub(crate) fn write_repr(&mut self, out: &mut String, value: Value) -> Result<()> {
        self.write_printed(out, |printer| printer.value(value))
    }

    /// As `write_repr`, for an object as if its class had no `__repr__`.
    pub(super) fn write_default_repr(&mut self, out: &mut String, object: Value) -> Result<()> {
        self.write_printed(out, |printer| printer.object(object))
    }

    fn write_printed(
        &mut self,
        out: &mut String,
        print: impl Fn(&mut Printer) -> Result<()>,
    ) -> Result<()> {
        let start = out.len();
        loop {
            let mut printer = Printer::new(self, out, false);
            print(&mut printer)?;
            let Printer { unbuilt, gaps, .. } = printer;
            if unbuilt.is_empty() {
                return if gaps.is_empty() {
                    Ok(())
                } else {
                    self.scoped(|m| m.fill_gaps(out, &gaps))
                };
            }
            out.truncate(start);
            unbuilt.into_iter().try_for_each(|(record, at)| self.field(record, at).map(drop))?;
        }
    }

    /// Puts in the `repr` of each object, now that script code may run.
    fn fill_gaps(&mut self, out: &mut String, gaps: &[Gap]) -> Result<()> {
        let rest = out.split_off(gaps[0].at);
        // The text waits outside the heap while other such texts are made, so it has to count.
        let counted = self.str(&rest)?;
        self.stack
            .extend(gaps.iter().flat_map(|gap| gap.inside.iter().copied().chain([gap.object])));
        self.root(counted);
        let ends = gaps[1..].iter().map(|gap| gap.at).chain([gaps[0].at + rest.len()]);
        for (gap, end) in gaps.iter().zip(ends) {
            let depth = self.printing.0.len();
            self.printing.0.extend(&gap.inside);
            let text =
                self.descending(LEAST_WEIGHT / 2, |m| m.parked(out, |m| m.object_repr(gap.object)));
            self.printing.0.truncate(depth);
            let text = self.str_of(text?);
            self.afford_text(out, text.size() as u64)?;
            text.push_to(out);
            out.push_str(&rest[gap.at - gaps[0].at..end - gaps[0].at]);
        }
        Ok(())
    }

    /// Does `work`, which may run script code, with `out` back in place as the text buffer.
    pub(crate) fn parked<T>(
        &mut self,
        out: &mut String,
        work: impl FnOnce(&mut Machine) -> T,
    ) -> T {
        std::mem::swap(&mut self.buffer, out);
        let result = work(self);
        std::mem::swap(&mut self.buffer, out);
        result
    }
}

/// The place of an object whose `repr` may be the script's own.
struct Gap {
    at: usize,
    object: Value,
    /// The containers around it.
    inside: Vec<Value>,
}

pub(super) struct Printer<'a> {
    pub m: &'a Machine,
    pub out: &'a mut String,
    /// It pays nothing, and stops without an error once there is enough to show.
    pub is_glimpse: bool,
    /// The containers being printed, outermost first.
    open: Vec<Value>,
    /// The fields of lazy records that it had to leave out.
    unbuilt: Vec<(Value, usize)>,
    gaps: Vec<Gap>,
}

impl<'a> Printer<'a> {
    fn new(m: &'a Machine, out: &'a mut String, is_glimpse: bool) -> Printer<'a> {
        Printer { m, out, is_glimpse, open: Vec::new(), unbuilt: Vec::new(), gaps: Vec::new() }
    }

    pub fn pay(&self, price: u64) -> Result<()> {
        match self.is_glimpse {
            // Each open container has written a character, so this bounds the native stack too.
            true if self.out.len() > 4 * SHOWN_CHARS || self.open.len() > SHOWN_CHARS => {
                Err(Raised(()))
            }
            true => Ok(()),
            false => self.m.pay(price).and_then(|()| self.m.afford_text(self.out, 0)),
        }
    }

    /// Text of any length, paid for by the byte.
    fn part<'t>(&self, text: &'t str) -> Result<&'t str> {
        self.pay(text.len() as u64 / EXAMINED_BYTES)?;
        Ok(if self.is_glimpse {
            &text[..text.floor_char_boundary(4 * SHOWN_CHARS + 8)]
        } else {
            text
        })
    }

    pub fn name(&mut self, name: &str) -> Result<()> {
        let name = self.part(name)?;
        self.out.push_str(name);
        Ok(())
    }

    pub fn value(&mut self, value: Value) -> Result<()> {
        self.pay(FORMAT)?;
        let m = self.m;
        match value.tag {
            Tag::Int => push_int(self.out, value.i64()),
            Tag::Float => self.pay(FLOAT_TEXT).map(|()| push_repr(self.out, value.f64()))?,
            Tag::Bool => self.out.push_str(if value.bits == 0 { "False" } else { "True" }),
            Tag::None => self.out.push_str("None"),
            Tag::Unset | Tag::Cell | Tag::Foreign => self.out.push_str("..."),
            Tag::Short | Tag::Str => self.string(&m.str_of(value))?,
            Tag::Range => {
                let bounds = m.seq(value);
                self.listed(
                    "range(",
                    &bounds[..if bounds[2].i64() == 1 { 2 } else { 3 }],
                    ")",
                    Self::item,
                )?;
            }
            Tag::Function => {
                self.out.push_str("<function ");
                self.name(&m.name_of(value).unwrap_or_default())?;
                self.out.push('>');
            }
            _ if m.is_object(value) && self.is_glimpse => return self.object(value),
            _ if m.is_object(value) => {
                self.pay(self.open.len() as u64)?;
                m.request_slots(0, 3 + self.open.len() as u64)?;
                self.gaps.push(Gap {
                    at: self.out.len(),
                    object: value,
                    inside: self.open.clone(),
                });
            }
            Tag::Class if m.part(value, Part::Annotated).is_some() => {
                self.out.push_str(if m.is_enum(value) { "<enum '" } else { "<class '" });
                self.name(&m.str_of(m.seq(value)[0]))?;
                self.out.push_str("'>");
            }
            _ if value.is_annotation() || value.is_a(Type::Alias) => {
                if !self.is_glimpse {
                    return refuse!(
                        m,
                        TypeError,
                        "a type that is only for annotations cannot be shown"
                    );
                }
                self.out.push_str("<annotation>");
            }
            Tag::Singleton => self.out.push_str(if value.is(Value::ELLIPSIS) {
                "Ellipsis"
            } else {
                "NotImplemented"
            }),
            Tag::Class => {
                push_display(self.out, format_args!("<class '{}.", m.library().script_name));
                self.name(&m.str_of(m.seq(value)[0]))?;
                self.out.push_str("'>");
            }
            _ if m.shows_parts(value) => return self.container(value),
            Tag::Native
            | Tag::Method
            | Tag::Bound
            | Tag::Type
            | Tag::ErrorType
            | Tag::Module
            | Tag::Iterator => self.name(&m.describe(value))?,
            _ => return self.container(value),
        }
        Ok(())
    }

    pub fn item(&mut self, value: &Value) -> Result<()> {
        self.value(*value)
    }

    /// What has a class, as `object` shows it. A glimpse shows the attributes too.
    fn object(&mut self, object: Value) -> Result<()> {
        let (m, ty) = (self.m, self.m.type_of(object));
        if let (true, Some(name), Some(value)) =
            (m.is_enum(ty), m.stored(object, "name"), m.stored(object, "value"))
        {
            self.name(&format!("<{}.{}: ", m.name_of_type(ty), &*m.str_of(name)))?;
            self.open.push(object);
            self.pay(0).and_then(|()| self.value(value))?;
            self.open.pop();
            return self.name(">");
        }
        if object.tag == Tag::Tuple
            || (object.tag == Tag::Instance && (self.is_glimpse || m.error_kind(ty).is_some()))
        {
            return self.container(object);
        }
        self.name(&format!("<{} object>", m.name_of_type(ty)))
    }

    fn string(&mut self, text: &str) -> Result<()> {
        let text = self.part(text)?;
        let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
        self.out.push(quote);
        for (at, c) in text.chars().enumerate() {
            // Escapes can make it four times as long.
            if at % 4096 == 4095 {
                self.pay(0)?;
            }
            self.out.extend((c == quote || c == '\\').then_some('\\'));
            push_escaped(self.out, c);
        }
        self.out.push(quote);
        Ok(())
    }

    pub fn listed<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.out.push_str(open);
        for (at, item) in items.into_iter().enumerate() {
            self.out.push_str(if at > 0 { ", " } else { "" });
            write(self, item)?;
        }
        self.out.push_str(close);
        Ok(())
    }

    fn container(&mut self, value: Value) -> Result<()> {
        // Looking through the open containers takes time too.
        let outer = if self.is_glimpse { &[][..] } else { &self.m.printing.0 };
        self.pay(FORMAT + (outer.len() + self.open.len()) as u64 / 8)?;
        let is_record = matches!(value.tag, Tag::Pair | Tag::Record | Tag::Tuple);
        let is_tracked = !is_record || (value.tag == Tag::Tuple && value.class().is_none());
        if is_tracked && self.open.iter().chain(outer).any(|open| open.is(value)) {
            return self.enclosed(value, |this| {
                this.out.push_str(match value.tag {
                    Tag::List | Tag::Deque => "[...]",
                    Tag::Dict if this.m.kind_of(value).is_none() => "{...}",
                    Tag::Tuple => "(...)",
                    _ => "...",
                });
                Ok(())
            });
        }
        self.m.deeper(self.open.len() as u32)?;
        self.open.push(value);
        self.enclosed(value, |this| this.contents(value))?;
        self.open.pop();
        Ok(())
    }

    /// Puts `defaultdict(factory, ...)` around what needs it.
    fn enclosed(
        &mut self,
        value: Value,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if value.tag != Tag::Dict || self.m.table(value).factory.is_unset() {
            return write(self);
        }
        self.out.push_str("defaultdict(");
        self.value(self.m.table(value).factory)?;
        self.out.push_str(", ");
        write(self).map(|()| self.out.push(')'))
    }

    fn contents(&mut self, value: Value) -> Result<()> {
        let m = self.m;
        let entries = || m.table(value).iter().map(|entry| [entry.key(), entry.value()]);
        match (value.tag, value.class()) {
            _ if m.shows_parts(value) => self.parts(value),
            (Tag::Instance, Some(class)) => {
                self.name(&m.str_of(m.seq(class)[0]))?;
                match m.slot_value(value, 0).and_then(|args| m.items(args)) {
                    Some(args) if m.error_kind(class).is_some() => {
                        self.listed("(", args.iter(), ")", Self::item)
                    }
                    _ => self.listed("(", m.stored_all(value), ")", |this, (name, field)| {
                        this.field(&m.str_of(name), field)
                    }),
                }
            }
            (_, Some(class)) => {
                self.name(&m.str_of(m.seq(class)[0]))?;
                let names = m.seq(m.seq(class)[1]).iter().map(|&name| m.str_of(name));
                self.listed("(", names.zip(m.seq(value)), ")", |this, (name, field)| {
                    this.field(&name, *field)
                })
            }
            (Tag::Record, _) => {
                let ty = m.record_type(value);
                self.out.push_str(ty.name);
                self.listed(
                    "(",
                    ty.fields.iter().zip(m.seq(value)).enumerate(),
                    ")",
                    |this, (at, (declared, field))| {
                        this.unbuilt.extend(field.is_unset().then_some((value, at)));
                        this.field(declared.name, *field)
                    },
                )
            }
            (Tag::List, _) => self.listed("[", m.seq(value), "]", Self::item),
            (Tag::Tuple | Tag::Pair, _) => {
                let items = m.items_of(value);
                self.listed(
                    "(",
                    items.iter(),
                    if items.len() == 1 { ",)" } else { ")" },
                    Self::item,
                )
            }
            (Tag::Deque, _) => {
                let close =
                    m.deque(value).maxlen.map_or("])".into(), |most| format!("], maxlen={most})"));
                self.listed("deque([", &m.deque(value).items, &close, Self::item)
            }
            (Tag::Dict, _) => self.listed("{", entries(), "}", |this, [key, value]| {
                this.value(key)?;
                this.out.push_str(": ");
                this.value(value)
            }),
            (Tag::Set, _) if m.table(value).len() == 0 => self.name("set()"),
            (Tag::Set, _) => self.listed("{", entries(), "}", |this, [key, _]| this.value(key)),
            (Tag::Keys, _) => {
                self.listed("dict_keys([", entries(), "])", |this, [key, _]| this.value(key))
            }
            (Tag::Values, _) => {
                self.listed("dict_values([", entries(), "])", |this, [_, value]| this.value(value))
            }
            _ => self.listed("dict_items([", entries(), "])", |this, pair| {
                this.listed("(", &pair, ")", Self::item)
            }),
        }
    }

    pub fn field(&mut self, name: &str, value: Value) -> Result<()> {
        self.name(name)?;
        self.out.push('=');
        self.value(value)
    }
}

impl Machine {
    fn describe(&self, value: Value) -> String {
        match value.tag {
            Tag::Native => {
                let native = self.native(value.handle());
                match native.owner {
                    Owner::Methods(ty) => {
                        format!("<method '{}' of '{}' objects>", native.function.name(), ty.name())
                    }
                    _ => format!("<built-in function {}>", native.function.name()),
                }
            }
            Tag::Method if value.object_type().is_none() => {
                let name = self.native(value.extra()).function.name();
                format!("<built-in method {name} of {} object>", self.type_name(self.seq(value)[0]))
            }
            Tag::Bound => {
                format!("<bound method {}>", cut(&self.name_of(value).unwrap_or_default()))
            }
            _ if value.is_a(Type::Function) => {
                format!("<function {}>", cut(&self.name_of(value).unwrap_or_default()))
            }
            Tag::Type | Tag::ErrorType => format!("<class '{}'>", self.name_of_type(value)),
            Tag::Module => {
                let own = value.own_module().map(|file| &*self.module(file).name);
                let name = own.or(self.standard.module_name(self.library(), value));
                format!("<module '{}'>", name.unwrap_or_default())
            }
            _ => format!("<{} object>", self.type_name(value)),
        }
    }
}
