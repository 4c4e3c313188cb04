//! Applies a format spec to a string, an integer or a float.

use subpy_syntax::ast::Conversion;

use crate::price::{EXAMINED_BYTES, FLOAT_TEXT, FORMAT};
use crate::runtime::Special;
use crate::text::float::{Decimal, push_repr};
use crate::text::{Spec, push_digits, push_display, push_repeated};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, refuse};

impl Machine {
    /// Applies `!r` or `!s`.
    #[inline(always)]
    pub(crate) fn convert(
        &mut self,
        value: Value,
        conversion: Option<Conversion>,
    ) -> Result<Value> {
        match conversion {
            None => Ok(value),
            Some(Conversion::Str) => self.to_str(value),
            Some(Conversion::Repr) => self.compose(|m, out| m.write_repr(out, value)),
        }
    }

    /// Appends `format(value, spec)`, where `spec` is a string.
    pub(crate) fn write_with_spec(
        &mut self,
        out: &mut String,
        value: Value,
        spec: Value,
    ) -> Result<()> {
        if self.is_object(value)
            && let Some(text) =
                self.parked(out, |m| m.special_text(Special::FORMAT, [value, spec]))?
        {
            return self.write_plain(out, text);
        }
        self.write_by_default(out, value, spec)
    }

    /// As `write_with_spec`, as if its class had no `__format__`.
    pub(crate) fn write_by_default(
        &mut self,
        out: &mut String,
        mut value: Value,
        spec: Value,
    ) -> Result<()> {
        if self.str_of(spec).size() == 0 {
            return self.write_plain(out, value);
        }
        if value.tag == Tag::Instance && self.is_enum(self.type_of(value)) {
            value = self.parked(out, |m| m.holding([spec], |m| m.to_str(value)))?;
        }
        let (text, value) = (self.str_of(spec), value.plain());
        self.pay(FORMAT + text.size() as u64 / EXAMINED_BYTES)?;
        match Spec::parse(&text) {
            Ok(spec) => self.write_formatted(out, value, &spec),
            Err(_) if !value.is_str() && value.as_number().is_none() => {
                self.write_formatted(out, value, &Spec::default())
            }
            Err(problem) => {
                fail!(self, ValueError, "{problem}: {}", self.show(spec);
                    "a spec looks like `>8`, `.2f` or `+06,d`")
            }
        }
    }

    pub(crate) fn write_formatted(
        &self,
        out: &mut String,
        value: Value,
        spec: &Spec,
    ) -> Result<()> {
        self.pay(FORMAT)?;
        let is_float_kind = spec.kind.is_some_and(|kind| "feg%FEG".contains(kind));
        match value.tag {
            Tag::Short | Tag::Str => self.format_str(out, value, spec),
            Tag::Int | Tag::Bool if !is_float_kind => self.format_int(out, value, spec),
            Tag::Float if !is_float_kind && !matches!(spec.kind, None | Some('n')) => {
                self.unknown_code(value, spec)
            }
            _ => match value.as_number() {
                Some(x) => self.format_float(out, x, spec),
                None => {
                    fail!(self, TypeError,
                        "a format spec does not apply to a '{}' object", self.type_name(value);
                    "specs are for numbers and strings; `!s` before the colon makes a string of \
                     anything")
                }
            },
        }
    }

    #[cold]
    fn unknown_code(&self, value: Value, spec: &Spec) -> Result<()> {
        fail!(self, ValueError,
            "Unknown format code '{}' for object of type '{}'",
            spec.kind.unwrap_or(' '), self.type_name(value);
            "`d` is for integers, `f` (as in `.2f`) for any number, and `s` for strings")
    }

    fn format_str(&self, out: &mut String, string: Value, spec: &Spec) -> Result<()> {
        if !matches!(spec.kind, None | Some('s')) {
            return self.unknown_code(string, spec);
        }
        if spec.sign.is_some()
            || spec.plain_zero
            || spec.alternate
            || spec.grouping.is_some()
            || spec.align == Some('=')
        {
            return fail!(
                self,
                ValueError,
                "sign, `z`, `#`, `=` and separators are not allowed in a string's format specifier"
            );
        }
        let text = self.str_of(string);
        let count = spec.precision.unwrap_or(u64::MAX).min(text.char_count() as u64);
        let (start, part) = (out.len(), &text[..text.offset(count as usize)]);
        self.afford_text(out, part.len() as u64)?;
        out.push_str(part);
        self.pad(out, start, count, spec, spec.align.unwrap_or('<'))
    }

    /// Brings the `count` characters from `start` on up to the spec's width. Filling goes at
    /// `start`.
    pub(super) fn pad(
        &self,
        out: &mut String,
        start: usize,
        count: u64,
        spec: &Spec,
        align: char,
    ) -> Result<()> {
        let Some(missing @ 1..) = spec.width.checked_sub(count) else { return Ok(()) };
        self.afford_text(out, missing.saturating_mul(spec.fill().len_utf8() as u64))?;
        let before = match align {
            '<' => 0,
            '^' => missing / 2,
            _ => missing,
        };
        out.insert_str(start, &spec.fill().to_string().repeat(before as usize));
        push_repeated(out, spec.fill(), missing - before);
        Ok(())
    }

    fn format_int(&self, out: &mut String, value: Value, spec: &Spec) -> Result<()> {
        let (start, n, kind) = (out.len(), value.i64(), spec.kind.unwrap_or('d'));
        if !"dnbcoxX".contains(kind) {
            return self.unknown_code(value, spec);
        }
        if spec.precision.is_some()
            || spec.plain_zero
            || (kind == 'c' && (spec.sign.is_some() || spec.alternate))
        {
            return fail!(self, ValueError, "this format specifier is not allowed for an integer";
                "for decimal places, write `.2f`");
        }
        if kind == 'c' {
            if !(0..0x11_0000).contains(&n) {
                return fail!(self, OverflowError, "%c arg not in range(0x110000)");
            }
            out.push(self.character(n)?);
            return self.pad(out, start, 1, spec, spec.align.unwrap_or('>'));
        }
        push_sign(out, n < 0, spec);
        let is_decimal = matches!(kind, 'd' | 'n');
        if spec.alternate && !is_decimal {
            out.extend(['0', kind]);
        }
        let (digits, size) = (out.len(), n.unsigned_abs());
        match kind {
            'b' => push_display(out, format_args!("{size:b}")),
            'o' => push_display(out, format_args!("{size:o}")),
            'x' => push_display(out, format_args!("{size:x}")),
            'X' => push_display(out, format_args!("{size:X}")),
            _ => push_digits(out, size, 1),
        }
        let whole = digits..out.len();
        self.lay_out_number(out, start, whole, if is_decimal { 3 } else { 4 }, spec)
    }

    fn format_float(&self, out: &mut String, x: f64, spec: &Spec) -> Result<()> {
        self.pay(FLOAT_TEXT)?;
        if spec.precision.is_some_and(|precision| precision > i32::MAX as u64) {
            return fail!(self, ValueError, "precision too big");
        }
        let (start, x) = (out.len(), if spec.kind == Some('%') { x * 100.0 } else { x });
        let is_negative = x.is_sign_negative() && !x.is_nan();
        push_sign(out, is_negative, spec);
        let mut digits = out.len();
        if x.is_finite() {
            self.push_magnitude(out, x.abs(), spec)?
        } else {
            push_repr(out, x.abs())
        }
        if spec.plain_zero
            && is_negative
            && !out[digits..].contains(['1', '2', '3', '4', '5', '6', '7', '8', '9', 'i'])
        {
            let magnitude = out.split_off(digits);
            out.truncate(start);
            push_sign(out, false, spec);
            digits = out.len();
            out.push_str(&magnitude);
        }
        match spec.kind {
            Some('%') => out.push('%'),
            Some('E' | 'F' | 'G') => out[digits..].make_ascii_uppercase(),
            _ => {}
        }
        let whole = digits..digits + count_digits(&out[digits..]);
        if let Some(separator) = spec.fraction_grouping
            && out[whole.end..].starts_with('.')
        {
            self.pay_items(out.len() - whole.end)?;
            self.afford_text(out, (out.len() - whole.end) as u64 / 4)?;
            let rest = out.split_off(whole.end + 1);
            let (fraction, ending) = rest.split_at(count_digits(&rest));
            for (at, digit) in fraction.chars().enumerate() {
                out.extend((at > 0 && at % 3 == 0).then_some(separator).into_iter().chain([digit]));
            }
            out.push_str(ending);
        }
        self.lay_out_number(out, start, whole, 3, spec)
    }

    fn push_magnitude(&self, out: &mut String, x: f64, spec: &Spec) -> Result<()> {
        let (places, kind) =
            (spec.precision.unwrap_or(6), spec.kind.map(|kind| kind.to_ascii_lowercase()));
        if spec.alternate || matches!(kind, Some('f' | '%' | 'e')) {
            self.afford_text(out, places)?;
        }
        let (decimal, limit) = match kind {
            Some('f' | '%') => {
                self.push_fixed(out, x, places)?;
                out.extend((spec.alternate && places == 0).then_some('.'));
                return Ok(());
            }
            Some('e') => {
                return self
                    .significant(x, places + 1)
                    .map(|decimal| decimal.push_scientific(out, spec.alternate));
            }
            None if spec.precision.is_none() => (Decimal::shortest(x), 16),
            _ if spec.alternate => {
                (self.significant(x, places.max(1))?, places.max(1) - u64::from(kind.is_none()))
            }
            _ => {
                let mut decimal = self.significant(x, places.clamp(1, 800))?;
                decimal.trim();
                (decimal, places.max(1) - u64::from(kind.is_none()))
            }
        };
        match kind {
            _ if !(-4..limit as i64).contains(&decimal.exponent) => {
                decimal.push_scientific(out, spec.alternate)
            }
            None => decimal.push_positional(out, ".0"),
            Some(_) => decimal.push_positional(out, if spec.alternate { "." } else { "" }),
        }
        Ok(())
    }

    /// Groups and pads the number from `start` on, whose digits before the point are at `whole`.
    fn lay_out_number(
        &self,
        out: &mut String,
        start: usize,
        whole: std::ops::Range<usize>,
        group: u64,
        spec: &Spec,
    ) -> Result<()> {
        let align = spec.align.unwrap_or(if spec.zero_padded { '=' } else { '>' });
        if let Some(separator) = spec.grouping.filter(|_| !whole.is_empty()) {
            let tail = out.split_off(whole.start);
            let (digits, ending) = tail.split_at(whole.len());
            // Padding zeros are grouped too, and a separator never comes first.
            let others = (out.len() - start + ending.len()) as u64;
            let room = if align == '=' && spec.fill() == '0' {
                spec.width.saturating_sub(others)
            } else {
                0
            };
            let count = (room - room.saturating_sub(1) / (group + 1)).max(digits.len() as u64);
            self.pay(count)?;
            self.afford_text(out, count)?;
            let padded =
                std::iter::repeat_n('0', count as usize - digits.len()).chain(digits.chars());
            for (left, digit) in (0..count).rev().zip(padded) {
                out.push(digit);
                out.extend((left > 0 && left % group == 0).then_some(separator));
            }
            out.push_str(ending);
        }
        let count = (out.len() - start) as u64;
        self.pad(out, if align == '=' { whole.start } else { start }, count, spec, align)
    }

    /// `chr(code)`
    pub(crate) fn character(&self, code: i64) -> Result<char> {
        let found = u32::try_from(code).ok().and_then(char::from_u32);
        match found {
            Some(c) => Ok(c),
            None if (0xd800..0xe000).contains(&code) => {
                refuse!(self, ValueError, "{code} is not the code of a character")
            }
            None => fail!(self, ValueError, "{code} is not the code of a character"),
        }
    }
}

fn push_sign(out: &mut String, is_negative: bool, spec: &Spec) {
    out.extend(if is_negative { Some('-') } else { spec.sign.filter(|&sign| sign != '-') });
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
