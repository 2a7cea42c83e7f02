//! Values to msgpack and back. Neither direction runs any of the script's code.

use crate::sys::*;
use crate::value::{Atom, Value, context, runtime};
use std::ptr::null_mut;
use std::slice;
use tercet_abi::{Blob, MAX_DEPTH, Malformed, Reader, Token, Writer, host};

/// The value holds something that only `library/values.js` can convert or explain.
pub struct NotPlain;

/// What plain data is made of.
pub struct Wire {
    object_class: JSClassID,
    object_prototype: Value,
    pub blob_prototype: Value,
}

const VALUES_BETWEEN_POLLS: u32 = 10_000;

impl Wire {
    pub fn new() -> Self {
        let object = Value::object();
        let object_class = unsafe { JS_GetClassID(object.0) };
        Wire { object_class, object_prototype: object.prototype(), blob_prototype: Value::UNDEFINED }
    }

    /// After a failure, `out` holds part of the value. `wrappers` outer lists do not count toward its depth.
    pub fn write(&self, value: &Value, wrappers: usize, out: &mut Writer) -> Result<(), NotPlain> {
        Encoder { wire: self, out, written: 0 }.value(value, MAX_DEPTH + wrappers)
    }

    pub fn encode(&self, value: &Value, wrappers: usize) -> Result<Vec<u8>, NotPlain> {
        let mut out = Writer::new();
        self.write(value, wrappers, &mut out).map(|()| out.into_bytes())
    }

    /// `bytes` must be within the ABI's depth.
    pub fn decode(&self, bytes: &[u8]) -> Result<Value, Malformed> {
        let reader = Reader::new(bytes);
        let mut decoder = Decoder { wire: self, reader, keys: Vec::new(), values: Vec::new(), models: Vec::new() };
        // Nothing that is being read can be garbage, so the collector waits, and counts it as already seen.
        let (threshold, before) = (unsafe { JS_GetGCThreshold(runtime()) }, tercet_heap_size());
        unsafe { JS_SetGCThreshold(runtime(), size_t::MAX) };
        let value = decoder.value();
        let added = tercet_heap_size().saturating_sub(before);
        unsafe { JS_SetGCThreshold(runtime(), threshold.saturating_add(added + added / 2)) };
        value
    }
}

struct Encoder<'a> {
    wire: &'a Wire,
    out: &'a mut Writer,
    written: u32,
}

impl Encoder<'_> {
    fn value(&mut self, value: &Value, depth_left: usize) -> Result<(), NotPlain> {
        self.written += 1;
        if self.written.is_multiple_of(VALUES_BETWEEN_POLLS) {
            host::interrupt();
        }
        match value.tag() {
            JS_TAG_OBJECT => return self.object(value, depth_left),
            JS_TAG_BIG_INT | JS_TAG_SHORT_BIG_INT => return self.big_int(value),
            JS_TAG_NULL | JS_TAG_UNDEFINED => _ = self.out.nil(),
            JS_TAG_BOOL => _ = self.out.bool(value.0 == JS_TRUE),
            _ => match value.number() {
                Some(number) => _ = self.out.float(number),
                None => value.with_text(|text| _ = self.out.wtf8(text)).ok_or(NotPlain)?,
            },
        }
        Ok(())
    }

    fn big_int(&mut self, value: &Value) -> Result<(), NotPlain> {
        let mut low = 0;
        unsafe {
            JS_ToBigInt64(context(), &mut low, value.0);
            let is = |other: Value| JS_IsSameValue(context(), value.0, other.0);
            if is(Value(JS_NewBigInt64(context(), low))) {
                self.out.int(low);
            } else if is(Value(JS_NewBigUint64(context(), low as u64))) {
                self.out.uint(low as u64);
            } else {
                return Err(NotPlain);
            }
        }
        Ok(())
    }

    fn object(&mut self, object: &Value, depth_left: usize) -> Result<(), NotPlain> {
        let inner = depth_left.checked_sub(1).ok_or(NotPlain);
        if unsafe { JS_IsArray(object.0) } {
            return self.list(object, inner?);
        }
        if unsafe { JS_GetClassID(object.0) } != self.wire.object_class {
            return object.bytes().map(|bytes| _ = self.out.bytes(bytes)).ok_or(NotPlain);
        }
        match object.prototype().0 {
            prototype if prototype == self.wire.object_prototype.0 || prototype == JS_NULL => self.map(object, inner?),
            prototype if prototype == self.wire.blob_prototype.0 => self.blob(object).ok_or(NotPlain),
            _ => Err(NotPlain),
        }
    }

    fn list(&mut self, list: &Value, depth_left: usize) -> Result<(), NotPlain> {
        let mut length = 0;
        unsafe { JS_GetLength(context(), list.0, &mut length) };
        self.out.list(length as usize);
        (0..length as u32).try_for_each(|index| {
            let key = Atom(unsafe { JS_NewAtomUInt32(context(), index) });
            self.value(&list.own(key.0).ok_or(NotPlain)?, depth_left)
        })
    }

    fn map(&mut self, object: &Value, depth_left: usize) -> Result<(), NotPlain> {
        let (mut table, mut count) = (null_mut(), 0);
        let wanted = (JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) as c_int;
        // SAFETY: an ordinary object always lists its keys, and the table is freed below.
        let keys = unsafe {
            JS_GetOwnPropertyNames(context(), &mut table, &mut count, object.0, wanted);
            slice::from_raw_parts(table, count as usize)
        };
        let fields: Option<Vec<Value>> = keys.iter().map(|key| object.own(key.atom)).collect();
        let written = fields.ok_or(NotPlain).and_then(|fields| {
            self.out.map(fields.iter().filter(|field| !field.is_undefined()).count());
            keys.iter().zip(&fields).filter(|(_, field)| !field.is_undefined()).try_for_each(|(key, field)| {
                self.value(&Value(unsafe { JS_AtomToString(context(), key.atom) }), 0)?;
                self.value(field, depth_left)
            })
        });
        unsafe { JS_FreePropertyEnum(context(), table, count) };
        written
    }

    fn blob(&mut self, handle: &Value) -> Option<()> {
        let (id, media_type) = (handle.field("id")?.string()?, handle.field("mediaType")?.string()?);
        self.out.blob(Blob { id: &id, media_type: &media_type, size: handle.field("size")?.number()? as u64 });
        Some(())
    }
}

/// Objects with the same keys as one of the last few kinds are made from that one's shape.
const MAX_MODELS: usize = 16;
const MAX_MODEL_KEYS: usize = 256;

struct Decoder<'a> {
    wire: &'a Wire,
    reader: Reader<'a>,
    /// The keys, still encoded, and the values of every list and map that is open.
    keys: Vec<&'a [u8]>,
    values: Vec<Value>,
    models: Vec<(Vec<&'a [u8]>, Value)>,
}

impl Decoder<'_> {
    fn value(&mut self) -> Result<Value, Malformed> {
        Ok(match self.reader.token()? {
            Token::Nil => Value::NULL,
            Token::Bool(flag) => flag.into(),
            Token::Int(number) if number.unsigned_abs() <= 1 << 53 => (number as f64).into(),
            Token::Int(number) => Value(unsafe { JS_NewBigInt64(context(), number) }),
            Token::Uint(number) => Value(unsafe { JS_NewBigUint64(context(), number) }),
            Token::Float(number) => number.into(),
            Token::Text(text) => text.into(),
            Token::Bytes(bytes) => bytes.into(),
            Token::Blob(blob) => self.blob(blob),
            Token::List(length) => {
                let start = self.values.len();
                for _ in 0..length {
                    let item = self.value()?;
                    self.values.push(item);
                }
                Value::list_from(&mut self.values, start)
            }
            Token::Map(length) => {
                for _ in 0..length {
                    self.keys.push(self.reader.raw()?.bytes());
                    let field = self.value()?;
                    self.values.push(field);
                }
                let object = self.object(length);
                self.keys.truncate(self.keys.len() - length);
                object?
            }
        })
    }

    /// An object of the last `length` keys and values. It takes those values.
    fn object(&mut self, length: usize) -> Result<Value, Malformed> {
        let keys = &self.keys[self.keys.len() - length..];
        let start = self.values.len() - length;
        if let Some((_, model)) = self.models.iter().rev().find(|(known, _)| known == keys) {
            let object =
                Value(unsafe { tercet_object_like(model.0, self.values[start..].as_ptr().cast(), length as c_int) });
            if !object.is_undefined() {
                // SAFETY: the object has taken the values over.
                unsafe { self.values.set_len(start) };
                return Ok(object);
            }
        }
        let object = Value::object();
        for (key, field) in keys.iter().zip(self.values.drain(start..)) {
            object.define(&Atom::of(&Reader::new(key).text()?.into()), field);
        }
        if length <= MAX_MODEL_KEYS {
            if self.models.len() == MAX_MODELS {
                self.models.remove(0);
            }
            self.models.push((keys.to_vec(), object.clone()));
        }
        Ok(object)
    }

    fn blob(&self, Blob { id, media_type, size }: Blob<'_>) -> Value {
        let handle = Value(unsafe { JS_NewObjectProto(context(), self.wire.blob_prototype.0) });
        handle.define(&"id".into(), id.into());
        handle.define(&"mediaType".into(), media_type.into());
        handle.define(&"size".into(), (size as f64).into());
        unsafe { JS_FreezeObject(context(), handle.0) };
        handle
    }
}
