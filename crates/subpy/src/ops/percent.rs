//! `text % values`

use subpy_syntax::ast::Conversion;

use crate::price::{ACCESS, EXAMINED_BYTES, FORMAT, PERCENT};
use crate::runtime::Special;
use crate::text::{Spec, push_display, push_repeated};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, refuse};

/// The right side, as the fields use it up.
struct Values {
    /// A tuple, or the only value.
    all: Value,
    is_tuple: bool,
    used: usize,
    /// A field has had a name, and `all` is its value.
    is_named: bool,
}

impl Values {
    fn peek(&self, m: &Machine) -> Option<Value> {
        if self.is_tuple {
            m.nth(self.all, self.used)
        } else {
            (self.used == 0).then_some(self.all)
        }
    }

    fn take(&mut self, m: &Machine) -> Result<Value> {
        let Some(value) = self.peek(m) else {
            return fail!(m, TypeError, "not enough arguments for format string";
                "give one value for each `%`, in a tuple; `%%` is the sign itself");
        };
        self.used += 1;
        Ok(value)
    }

    /// A width or a precision, which `*` takes from the values.
    fn number(&mut self, m: &Machine, text: &mut &str, most: i64) -> Result<i64> {
        if let Some(rest) = text.strip_prefix('*') {
            if self.is_named {
                return fail!(m, ValueError, "* cannot be used in a field with a name");
            }
            *text = rest;
            return match self.take(m)?.as_int() {
                Some(n) if (-most - 1..=most).contains(&n) => Ok(n),
                Some(_) => fail!(m, OverflowError, "the width or precision is too big"),
                None => fail!(m, TypeError, "* wants int"),
            };
        }
        let digits;
        (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        match digits.parse() {
            Ok(n) if n <= most => Ok(n),
            _ if digits.is_empty() => Ok(0),
            _ => fail!(m, ValueError, "the width or precision is too big"),
        }
    }
}

impl Machine {
    pub(super) fn percent(&mut self, template: Value, right: Value) -> Result<Value> {
        self.pay(PERCENT + self.str_of(template).size() as u64 / EXAMINED_BYTES)?;
        let text = self.str_of(template).to_string();
        self.holding([right], |m| {
            // A field can run script code, so copies can pile up. Each is counted.
            let counted = m.str(&text)?;
            m.root(counted);
            m.fill_percent(&text, right)
        })
    }

    fn fill_percent(&mut self, mut text: &str, right: Value) -> Result<Value> {
        let mapping = self.is_mapping_for_percent(right)?.then_some(right);
        let mut values =
            Values { all: right, is_tuple: right.is_tuple(), used: 0, is_named: false };
        let start = self.start_text();
        while let Some((plain, field)) = text.split_once('%') {
            self.push_text(plain)?;
            text = match field.strip_prefix('%') {
                Some(rest) => self.push_text("%").map(|()| rest)?,
                None => self.scoped(|m| m.percent_field(field, mapping, &mut values))?,
            };
        }
        if mapping.is_none() && values.peek(self).is_some() {
            return fail!(self, TypeError, "not all arguments converted during string formatting";
                "on a string, `%` fills in fields such as `%s`; for a remainder, make a number of \
                 the string with int()");
        }
        self.push_text(text)?;
        self.finish_text(start)
    }

    /// Python takes anything with `[key]` for one, but a tuple or a string.
    fn is_mapping_for_percent(&mut self, value: Value) -> Result<bool> {
        match value.tag {
            Tag::Instance => Ok(self.special(value, Special::GET_ITEM)?.is_some()),
            tag => Ok(matches!(tag, Tag::Dict | Tag::List | Tag::Range) || self.is_enum(value)),
        }
    }

    /// Writes the field that `text` starts with, after its `%`, and gives the rest.
    fn percent_field<'t>(
        &mut self,
        mut text: &'t str,
        mapping: Option<Value>,
        values: &mut Values,
    ) -> Result<&'t str> {
        self.pay(PERCENT)?;
        if let Some(rest) = text.strip_prefix('(') {
            let Some(mapping) = mapping else {
                return fail!(self, TypeError, "format requires a mapping";
                    "fields such as `%(name)s` are filled in from a dict");
            };
            let mut depth = 1;
            let closes = |c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            };
            let Some((key, rest)) = rest.split_once(closes) else {
                return fail!(self, ValueError, "incomplete format key");
            };
            self.pay(ACCESS)?;
            let value = self.str(key).and_then(|key| self.item(mapping, key))?;
            self.root(value);
            (*values, text) =
                (Values { all: value, is_tuple: false, used: 0, is_named: true }, rest);
        } else if values.is_named {
            return fail!(self, ValueError, "after a field with a name, each field needs one";
                "write `%(name)s`; `%%` is the sign itself");
        }
        let rest = text.trim_start_matches(['-', '+', ' ', '#', '0']);
        let flags = &text[..text.len() - rest.len()];
        text = rest;
        let (width, mut precision) = (values.number(self, &mut text, i64::MAX)?, None);
        if let Some(rest) = text.strip_prefix('.') {
            text = rest;
            precision = Some(values.number(self, &mut text, i32::MAX.into())?.max(0) as u64);
        }
        let mut rest = text.strip_prefix(['h', 'l', 'L']).unwrap_or(text).chars();
        let Some(kind) = rest.next() else {
            return fail!(self, ValueError, "incomplete format"; "write `%%` for the sign itself");
        };
        let is_left = width < 0 || flags.contains('-');
        let is_zeroed = !is_left && flags.contains('0') && !"srca".contains(kind);
        let spec = Spec {
            align: Some(if is_left {
                '<'
            } else if is_zeroed {
                '='
            } else {
                '>'
            }),
            sign: ['+', ' '].into_iter().find(|&sign| flags.contains(sign)),
            alternate: flags.contains('#'),
            zero_padded: is_zeroed,
            width: width.unsigned_abs(),
            precision,
            kind: Some(kind),
            ..Spec::default()
        };
        let value = values.take(self)?;
        self.percent_value(value, kind, spec).map(|()| rest.as_str())
    }

    fn percent_value(&mut self, value: Value, kind: char, spec: Spec) -> Result<()> {
        let as_text = Spec { sign: None, alternate: false, kind: None, ..spec };
        let (value, spec) = match kind {
            's' => (self.convert(value, Some(Conversion::Str))?, as_text),
            'r' => (self.convert(value, Some(Conversion::Repr))?, as_text),
            'c' => (self.percent_character(value)?, Spec { precision: None, ..as_text }),
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => return self.percent_integer(value, kind, spec),
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => (self.percent_number(value, kind)?, spec),
            'a' => return refuse!(self, ValueError, "`%a` is not part of Sub-Python"; "write `%r`"),
            _ => {
                return fail!(self, ValueError, "unsupported format character {kind:?}";
                    "`%s` shows anything, `%d` an integer and `%.2f` any number; `%%` is the sign \
                     itself");
            }
        };
        self.with_buffer(|m, out| m.write_formatted(out, value, &spec))
    }

    fn percent_character(&self, value: Value) -> Result<Value> {
        match (value.as_int(), self.text(value)) {
            (Some(code @ 0..0x11_0000), _) => self.character(code).map(Value::char),
            (Some(_), _) => fail!(self, OverflowError, "%c arg not in range(0x110000)"),
            (_, Some(text)) if text.char_count() == 1 => Ok(value),
            _ => fail!(self, TypeError, "%c requires an int or one character"),
        }
    }

    /// What an instance's `__int__` or `__float__` makes of it, or else itself.
    pub(crate) fn as_own_number(&mut self, which: Special, value: Value) -> Result<Value> {
        if value.tag != Tag::Instance {
            return Ok(value);
        }
        match self.call_special(which, [value])? {
            Some(n) if which == Special::INT && n.as_int().is_some() => Ok(n),
            Some(x) if which == Special::FLOAT && x.tag == Tag::Float => Ok(x),
            Some(other) => {
                fail!(self, TypeError, "{} returned {}", which.name().text, self.type_name(other))
            }
            None => Ok(value),
        }
    }

    fn percent_number(&mut self, value: Value, kind: char) -> Result<Value> {
        let number = match kind {
            'd' | 'i' | 'u' => self.as_own_number(Special::INT, value)?,
            'o' | 'x' | 'X' => value,
            _ => self.as_own_number(Special::FLOAT, value)?,
        };
        if number.as_number().is_some() {
            return Ok(number.plain());
        }
        fail!(self, TypeError, "%{kind} format: a number is required, not {}", self.type_name(value);
            "`%s` shows anything")
    }

    fn percent_integer(&mut self, value: Value, kind: char, spec: Spec) -> Result<()> {
        let is_decimal = "diu".contains(kind);
        let number = self.percent_number(value, kind)?;
        let n = match number.as_int() {
            Some(n) => n,
            None if is_decimal => self.truncate(number.f64())?.i64(),
            None => {
                return fail!(self, TypeError, "%{kind} format: an integer is required, not float");
            }
        };
        self.pay(FORMAT)?;
        self.with_buffer(|m, out| {
            let (start, size) = (out.len(), n.unsigned_abs());
            out.extend(if n < 0 { Some('-') } else { spec.sign });
            if spec.alternate && !is_decimal {
                out.extend(['0', kind]);
            }
            let (first, mut digits) = (out.len(), String::new());
            match kind {
                'o' => push_display(&mut digits, format_args!("{size:o}")),
                'x' => push_display(&mut digits, format_args!("{size:x}")),
                'X' => push_display(&mut digits, format_args!("{size:X}")),
                _ => push_display(&mut digits, format_args!("{size}")),
            }
            let zeros = spec.precision.unwrap_or(0).saturating_sub(digits.len() as u64);
            m.afford_text(out, zeros)?;
            push_repeated(out, '0', zeros);
            out.push_str(&digits);
            let (count, align) = ((out.len() - start) as u64, spec.align.unwrap_or('>'));
            m.pad(out, if align == '=' { first } else { start }, count, &spec, align)
        })
    }
}
