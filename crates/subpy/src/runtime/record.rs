//! Read-only records, in which a host shows its world to a script.

use std::any::Any;
use std::rc::Rc;

use super::Machine;
use crate::error::Result;
use crate::price::{OBJECT_SIZE, SLOT_SIZE};
use crate::value::{Tag, Value};

/// One attribute of a record.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    /// Its type as a Python annotation, such as `float` or `list[Missile]`.
    pub ty: &'static str,
    pub doc: &'static str,
}

impl Field {
    pub const fn new(name: &'static str, ty: &'static str, doc: &'static str) -> Field {
        Field { name, ty, doc }
    }
}

/// Builds the field at a position from the data of a lazy record. It must not run script code.
type Builder = fn(&mut Machine, &dyn Any, usize) -> Result<Value>;

/// A kind of record. Declare it as a `static` and list it in the [`Library`](crate::Library).
pub struct RecordType {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: &'static [Field],
    build: Option<Builder>,
}

impl RecordType {
    /// Records of this type compare and hash by their fields.
    pub const fn new(
        name: &'static str,
        doc: &'static str,
        fields: &'static [Field],
    ) -> RecordType {
        RecordType { name, doc, fields, build: None }
    }

    /// Lets [`Machine::lazy_record`] leave fields for `build` to make when they are first read.
    /// A record of such a type equals only itself.
    pub const fn lazy(self, build: Builder) -> RecordType {
        RecordType { build: Some(build), ..self }
    }

    pub(crate) fn is_lazy(&self) -> bool {
        self.build.is_some()
    }
}

impl Machine {
    #[inline]
    fn position_of(&self, ty: &RecordType) -> u32 {
        let position = self.library().records.iter().position(|&listed| std::ptr::eq(listed, ty));
        position.expect("the record type is not in the library") as u32
    }

    pub(crate) fn record_type(&self, record: Value) -> &'static RecordType {
        self.library().records[record.extra() as usize]
    }

    /// A record with `fields` in the order of their declaration. It costs memory but no fuel.
    ///
    /// # Panics
    /// If `ty` is not in the library or has another number of fields.
    #[inline(always)]
    pub fn record(&mut self, ty: &RecordType, fields: &[Value]) -> Result<Value> {
        self.record_with_room(ty, fields, 0)
    }

    #[inline(always)]
    fn record_with_room(
        &mut self,
        ty: &RecordType,
        fields: &[Value],
        room: usize,
    ) -> Result<Value> {
        assert_eq!(fields.len(), ty.fields.len(), "fields of {}", ty.name);
        self.request(OBJECT_SIZE + fields.len() as u64 * SLOT_SIZE)?;
        let (handle, row) = self.heap.claim_row(Tag::Record, fields.len() + room);
        row.extend(fields.iter().map(Value::fieldwise));
        Ok(Value::object(Tag::Record, handle, self.position_of(ty)))
    }

    /// A record whose [`Value::LAZY`] fields are built from `data`, which counts as `size` bytes.
    #[inline(always)]
    pub fn lazy_record(
        &mut self,
        ty: &RecordType,
        fields: &[Value],
        data: Rc<dyn Any>,
        size: u64,
    ) -> Result<Value> {
        self.request_large(size)?;
        let foreign = self.heap.add_foreign(data, size);
        let record = self.record_with_room(ty, fields, 1)?;
        self.push(record, foreign)?;
        Ok(record)
    }

    /// The fields of `value`, if it is a record of type `ty`. Those not yet built are `LAZY`.
    #[inline]
    pub fn fields(&self, value: Value, ty: &RecordType) -> Option<&[Value]> {
        let is_one = value.tag == Tag::Record && std::ptr::eq(self.record_type(value), ty);
        is_one.then(|| &self.seq(value)[..ty.fields.len()])
    }

    #[inline(always)]
    pub(crate) fn field(&mut self, record: Value, at: usize) -> Result<Value> {
        match self.seq(record)[at] {
            unbuilt if unbuilt.is_unset() => self.build_field(record, at),
            value => Ok(value),
        }
    }

    #[inline(never)]
    fn build_field(&mut self, record: Value, at: usize) -> Result<Value> {
        let ty = self.record_type(record);
        let build = ty.build.expect("only a lazy record has LAZY fields");
        let data = self.heap.foreign(self.seq(record)[ty.fields.len()]);
        let value = build(self, &*data, at)?;
        self.seq_mut(record)[at] = value;
        Ok(value)
    }
}
