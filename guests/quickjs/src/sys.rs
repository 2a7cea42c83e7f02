//! QuickJS's public API as the pinned crate declares it, and the functions of `c/engine.c`.
#![allow(clippy::all, dead_code, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(unsafe_op_in_unsafe_fn, unused_imports)]

use core::ptr;

include!(concat!(env!("QUICKJS_SOURCES"), "/src/bindings/wasm32-unknown-unknown.rs"));
include!(concat!(env!("QUICKJS_SOURCES"), "/src/inlines/ptr_32_nan_boxing.rs"));
include!(concat!(env!("QUICKJS_SOURCES"), "/src/inlines/common.rs"));

unsafe extern "C" {
    pub safe fn tercet_new_context() -> *mut JSContext;
    pub safe fn tercet_halt() -> JSValue;
    pub safe fn tercet_seed(state: u64);
    pub safe fn tercet_heap_size() -> size_t;
    pub safe fn tercet_current_line(file: JSAtom) -> u32;
    pub fn tercet_new_ascii(text: *const c_char, length: size_t) -> JSValue;
    pub safe fn tercet_new_promise() -> JSValue;
    pub fn tercet_settle_promise(promise: JSValue, value: JSValue, rejected: bool);
    pub fn tercet_object_like(model: JSValue, values: *const JSValue, count: c_int) -> JSValue;
}
