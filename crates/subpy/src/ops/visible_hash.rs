//! `hash(x)`. It is the same on every machine, and has nothing to do with the hashes of tables.
//! For numbers, `None`, and tuples, ranges and frozen sets of them, it is CPython's.

use super::plain_fields::positions;
use crate::price::{ENTRY, EXAMINED_BYTES, ITEM, NAME_SEARCH};
use crate::runtime::{Name, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

/// A number's hash is its remainder by this prime, in which 2 to the 61st is 1.
const MODULUS: u64 = (1 << 61) - 1;
const INFINITY: i64 = 314_159;
const NONE: i64 = 0xfca8_6420;
/// Those of xxHash, which mixes the items of a tuple.
const PRIMES: [u64; 3] = [0x9e37_79b1_85eb_ca87, 0xc2b2_ae3d_27d4_eb4f, 0x27d4_eb2f_1656_67c5];

/// The hash of `size` times 2 to the `exponent`.
fn of_number(is_negative: bool, size: u64, exponent: i32) -> i64 {
    let wide = || ((u128::from(size) << exponent.rem_euclid(61)) % u128::from(MODULUS)) as u64;
    let remainder = if exponent == 0 && size < MODULUS { size } else { wide() } as i64;
    match if is_negative { -remainder } else { remainder } {
        -1 => -2,
        hash => hash,
    }
}

fn of_float(x: f64) -> i64 {
    let (exponent, fraction) = ((x.to_bits() >> 52 & 0x7ff) as i32, x.to_bits() & ((1 << 52) - 1));
    match exponent {
        0 => of_number(x < 0.0, fraction, -1074),
        0x7ff => INFINITY * x.signum() as i64,
        _ => of_number(x < 0.0, fraction | 1 << 52, exponent - 1075),
    }
}

fn mix(state: u64, hash: i64) -> u64 {
    state
        .wrapping_add((hash as u64).wrapping_mul(PRIMES[1]))
        .rotate_left(31)
        .wrapping_mul(PRIMES[0])
}

fn finish_tuple(state: u64, len: usize) -> i64 {
    match state.wrapping_add(len as u64 ^ PRIMES[2] ^ 3_527_539) as i64 {
        -1 => 1_546_275_796,
        hash => hash,
    }
}

/// The hash of the tuple of things with these hashes.
fn of_parts(parts: impl ExactSizeIterator<Item = i64>) -> i64 {
    let len = parts.len();
    finish_tuple(parts.fold(PRIMES[2], mix), len)
}

/// The hash of the tuple of the chosen fields, if they are all integers.
#[inline(always)]
pub(super) fn of_integers(fields: &[Value], chosen: u64) -> Option<i64> {
    let (mut state, mut len) = (PRIMES[2], 0);
    for at in positions(chosen) {
        len += 1;
        let n = fields.get(at).filter(|field| field.tag == Tag::Int)?.i64();
        state = mix(state, of_number(n < 0, n.unsigned_abs(), 0));
    }
    Some(finish_tuple(state, len))
}

impl Machine {
    pub(crate) fn visible_hash(&mut self, value: Value) -> Result<i64> {
        self.holding([value], |m| m.visible_hash_at(value, 0))
    }

    /// For a rooted value.
    fn visible_hash_at(&mut self, value: Value, depth: u32) -> Result<i64> {
        self.may_run_script([]);
        if self.is_object(value)
            && let Some(method) = self.special(value, Special::HASH)?
        {
            return self.own_hash(value, method, depth);
        }
        self.default_hash(value, depth)
    }

    fn own_hash(&mut self, object: Value, method: Value, depth: u32) -> Result<i64> {
        if method.is_none() {
            return self.unhashable(object);
        }
        if let Some(chosen) = self.chosen_fields(method, Special::HASH, object)?
            && let Some(hash) = of_integers(self.seq(object), chosen)
        {
            return Ok(hash);
        }
        // The data that it is inside takes native stack too.
        match self.descending(2 * depth, |m| m.call_method(method, [object]))?.as_int() {
            Some(-1) => Ok(-2),
            Some(hash) => Ok(hash),
            None => fail!(self, TypeError, "__hash__ method should return an integer"),
        }
    }

    /// An instance that equals only itself gets a number when it is first hashed.
    fn hash_of_instance(&mut self, instance: Value) -> Result<i64> {
        self.pay(NAME_SEARCH)?;
        if let Some(serial) = self.stored(instance, "") {
            return Ok(serial.i64());
        }
        let serial = self.next_serial().into();
        self.store(instance, Name::HIDDEN, Value::int(serial)).map(|()| serial)
    }

    /// For a rooted value, as if its class had no `__hash__`.
    pub(crate) fn default_hash(&mut self, value: Value, depth: u32) -> Result<i64> {
        let value = value.plain();
        let by_kind = |number: u32| of_parts([value.tag as i64, number.into()].into_iter());
        Ok(match value.tag {
            Tag::Int | Tag::Bool => of_number(value.i64() < 0, value.i64().unsigned_abs(), 0),
            Tag::Float => of_float(value.f64()),
            Tag::None => NONE,
            Tag::Instance => self.hash_of_instance(value)?,
            Tag::Short | Tag::Str => {
                let text = self.str_of(value);
                self.pay_bulk(text.size(), EXAMINED_BYTES)?;
                of_parts(text.as_bytes().iter().map(|&byte| !i64::from(byte)))
            }
            Tag::Pair | Tag::Tuple => self.hash_of_row(value, depth)?,
            Tag::Record if !self.record_type(value).is_lazy() => self.hash_of_row(value, depth)?,
            Tag::Range => {
                let range = self.range(value);
                let part = |n: i64, least| match range.len() {
                    len if len < least => NONE,
                    _ => of_number(n < 0, n.unsigned_abs(), 0),
                };
                let len = of_number(false, range.len(), 0);
                of_parts([len, part(range.start, 1), part(range.step, 2)].into_iter())
            }
            Tag::Set if self.kind_of(value).is_some() => self.hash_of_members(value, depth)?,
            Tag::Method if value.object_type() == Some(Type::Slice) => {
                self.hash_of_row(value, depth)?
            }
            Tag::Native | Tag::Type | Tag::ErrorType | Tag::Module => by_kind(value.handle()),
            // These equal only themselves, and where they are must not show.
            Tag::Function => self.hash(value).map(|_| by_kind(value.extra()))?,
            _ => self.hash(value).map(|_| by_kind(0))?,
        })
    }

    fn hash_of_row(&mut self, row: Value, depth: u32) -> Result<i64> {
        let (len, depth, mut state) = (self.items_of(row).len(), self.deeper(depth)?, PRIMES[2]);
        self.pay(len as u64 * ITEM)?;
        for at in 0..len {
            state = mix(state, self.visible_hash_at(self.items_of(row)[at], depth)?);
        }
        Ok(finish_tuple(state, len))
    }

    fn hash_of_members(&mut self, set: Value, depth: u32) -> Result<i64> {
        let (len, depth) = (self.table(set).len() as u64, self.deeper(depth)?);
        self.pay(len * ENTRY)?;
        let (mut cursor, mut state) = (self.cursor(set)?, (len + 1).wrapping_mul(1_927_868_237));
        while let Some([member, _]) = self.step_table(&mut cursor)? {
            let hash = self.visible_hash_at(member, depth)? as u64;
            state ^= (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        }
        state ^= state >> 11 ^ state >> 25;
        Ok(match state.wrapping_mul(69_069).wrapping_add(907_133_923) as i64 {
            -1 => 590_923_713,
            hash => hash,
        })
    }
}
