//! JavaScript values that free themselves, in the guest's one context.
//!
//! Every `unsafe` block here calls QuickJS with that context and with live values. An allocation cannot fail: past the
//! memory limit, the step ends instead.

use crate::sys::*;
use std::ffi::CStr;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr::null_mut;
use std::slice;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use tercet_abi::Text;

static CONTEXT: AtomicPtr<JSContext> = AtomicPtr::new(null_mut());

pub fn create_context() {
    CONTEXT.store(tercet_new_context(), Relaxed);
}

pub fn context() -> *mut JSContext {
    CONTEXT.load(Relaxed)
}

pub fn runtime() -> *mut JSRuntime {
    unsafe { JS_GetRuntime(context()) }
}

/// The context holds an exception.
pub struct Thrown;

impl Thrown {
    pub fn take(self) -> Value {
        Value(unsafe { JS_GetException(context()) })
    }

    pub fn type_error(message: &CStr) -> Self {
        unsafe { JS_ThrowTypeError(context(), c"%s".as_ptr(), message.as_ptr()) };
        Thrown
    }
}

pub type Completion = Result<Value, Thrown>;

/// Holds one reference. A slice of these is also a C array of `JSValue`.
#[repr(transparent)]
pub struct Value(pub JSValue);

impl Drop for Value {
    fn drop(&mut self) {
        unsafe {
            if JS_VALUE_HAS_REF_COUNT(self.0) {
                JS_FreeValue(context(), self.0);
            }
        }
    }
}

impl Clone for Value {
    fn clone(&self) -> Self {
        Value::borrowed(self.0)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Value(if flag { JS_TRUE } else { JS_FALSE })
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value(JS_NewFloat64(number))
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        f64::from(number).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        let (start, length) = (text.as_ptr().cast(), text.len() as size_t);
        if length > 0 && text.is_ascii() {
            return Value(unsafe { tercet_new_ascii(start, length) });
        }
        Value(unsafe { JS_NewStringLen(context(), start, length) })
    }
}

impl From<Text<'_>> for Value {
    fn from(text: Text<'_>) -> Self {
        match text {
            Text::Utf8(text) => text.into(),
            Text::Utf16(bytes) => {
                let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
                Value(unsafe { JS_NewStringUTF16(context(), units.as_ptr(), units.len() as size_t) })
            }
        }
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Value(unsafe { JS_NewUint8ArrayCopy(context(), bytes.as_ptr(), bytes.len() as size_t) })
    }
}

impl Value {
    pub const UNDEFINED: Value = Value(JS_UNDEFINED);
    pub const NULL: Value = Value(JS_NULL);

    pub fn borrowed(raw: JSValue) -> Self {
        Value(unsafe { JS_DupValue(context(), raw) })
    }

    pub fn checked(raw: JSValue) -> Completion {
        if raw == JS_EXCEPTION { Err(Thrown) } else { Ok(Value(raw)) }
    }

    /// Gives the reference to a function that takes it over.
    pub fn into_raw(self) -> JSValue {
        ManuallyDrop::new(self).0
    }

    pub fn object() -> Self {
        Value(unsafe { JS_NewObject(context()) })
    }

    /// An array of the values from `start` on, which it removes.
    pub fn list_from(values: &mut Vec<Value>, start: usize) -> Self {
        let items = &values[start..];
        unsafe {
            let list = JS_NewArrayFrom(context(), items.len() as c_int, items.as_ptr().cast());
            values.set_len(start);
            Value(list)
        }
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Value::list_from(&mut items.into_iter().collect(), 0)
    }

    /// Compiles `code`, and runs it unless `flags` say otherwise.
    pub fn evaluate(code: &[u8], file: &CStr, flags: u32) -> Completion {
        let text = [code, b"\0"].concat();
        let length = code.len() as size_t;
        Value::checked(unsafe { JS_Eval(context(), text.as_ptr().cast(), length, file.as_ptr(), flags as c_int) })
    }

    pub fn tag(&self) -> i32 {
        unsafe { JS_VALUE_GET_NORM_TAG(self.0) }
    }

    pub fn is_undefined(&self) -> bool {
        self.0 == JS_UNDEFINED
    }

    pub fn number(&self) -> Option<f64> {
        match self.tag() {
            JS_TAG_INT => Some(unsafe { JS_VALUE_GET_INT(self.0) }.into()),
            JS_TAG_FLOAT64 => Some(unsafe { JS_VALUE_GET_FLOAT64(self.0) }),
            _ => None,
        }
    }

    /// Reads a string as WTF-8. No other value is converted, so no script code runs.
    pub fn with_text<T>(&self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        unsafe {
            if !JS_IsString(self.0) {
                return None;
            }
            let mut length = 0;
            let text = JS_ToCStringLen2(context(), &mut length, self.0, false);
            if text.is_null() {
                tercet_abi::host::out_of_memory();
            }
            let result = read(slice::from_raw_parts(text.cast(), length as usize));
            JS_FreeCString(context(), text);
            Some(result)
        }
    }

    pub fn string(&self) -> Option<String> {
        self.with_text(|text| String::from_utf8_lossy(text).into_owned())
    }

    /// The content of a `Uint8Array`, valid until script code runs. One that has lost its buffer is empty.
    pub fn bytes(&self) -> Option<&[u8]> {
        unsafe {
            if JS_GetTypedArrayType(self.0) != JSTypedArrayEnum_JS_TYPED_ARRAY_UINT8 as c_int {
                return None;
            }
            let mut length = 0;
            let start = JS_GetUint8Array(context(), &mut length, self.0);
            if start.is_null() {
                Thrown.take();
                return Some(&[]);
            }
            Some(slice::from_raw_parts(start, length as usize))
        }
    }

    /// An own property of an object that is no proxy, unless it has a getter.
    pub fn own(&self, key: JSAtom) -> Option<Value> {
        let mut found = MaybeUninit::<JSPropertyDescriptor>::uninit();
        unsafe {
            if JS_GetOwnProperty(context(), found.as_mut_ptr(), self.0, key) != 1 {
                return None;
            }
            let JSPropertyDescriptor { flags, value, getter, setter } = found.assume_init();
            drop((Value(getter), Value(setter)));
            Some(Value(value)).filter(|_| flags as u32 & JS_PROP_GETSET == 0)
        }
    }

    pub fn field(&self, name: &str) -> Option<Value> {
        self.own(Atom::from(name).0)
    }

    /// Adds a property to an ordinary object, whatever setters its prototype has.
    pub fn define(&self, key: &Atom, value: Value) {
        unsafe { JS_DefinePropertyValue(context(), self.0, key.0, value.into_raw(), JS_PROP_C_W_E as c_int) };
    }

    pub fn prototype(&self) -> Value {
        Value(unsafe { JS_GetPrototype(context(), self.0) })
    }

    pub fn call(&self, args: &[Value]) -> Completion {
        let (count, list) = (args.len() as c_int, args.as_ptr().cast_mut().cast());
        Value::checked(unsafe { JS_Call(context(), self.0, JS_UNDEFINED, count, list) })
    }

    /// 0 while pending, 1 once fulfilled, 2 once rejected, and -1 for any other value.
    pub fn promise_state(&self) -> i32 {
        unsafe { JS_PromiseState(context(), self.0) }
    }
}

/// A property's key.
pub struct Atom(pub JSAtom);

impl Atom {
    pub fn of(text: &Value) -> Self {
        Atom(unsafe { JS_ValueToAtom(context(), text.0) })
    }
}

impl From<&str> for Atom {
    fn from(name: &str) -> Self {
        Atom::of(&name.into())
    }
}

impl Drop for Atom {
    fn drop(&mut self) {
        unsafe { JS_FreeAtom(context(), self.0) }
    }
}
