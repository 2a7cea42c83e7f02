//! The `host` object that the prelude is given. No script can reach it.

use crate::run::{self, current_line, engine, run};
use crate::sys::*;
use crate::value::{Completion, Value, context};
use crate::{library, wire::NotPlain};
use sha1::{Digest, Sha1};
use sha2::{Sha256, Sha384, Sha512};
use std::cmp::Ordering;
use std::slice;
use tercet_abi::{Fault, Writer, host};

/// QuickJS pads the arguments to this many with `undefined`.
const ARGUMENTS: usize = 4;

type Native = fn(&[Value; ARGUMENTS]) -> Completion;

/// Those that take data give `undefined` if it is not plain.
const NATIVES: &[(&str, Native)] = &[
    ("library", |[name, ..]| library::load(&name.string().unwrap_or_default())),
    ("line", |_| Ok(current_line().into())),
    // Values.
    ("emit", |[message, ..]| plain(engine().wire.encode(message, 1), |bytes| emit(&bytes))),
    ("copy", |[value, ..]| plain(engine().wire.encode(value, 0), |bytes| decoded(&bytes))),
    ("ask", |[question, ..]| plain(engine().wire.encode(question, 1), |bytes| ask(|out| out.raw(&bytes)))),
    // The end of the run.
    ("finish", |[result, ..]| plain(engine().wire.encode(result, 0), |bytes| end(Ok(bytes)))),
    ("fail", |[code, message, line, hint]| {
        let (code, message) = (code.string().unwrap_or_default(), message.string().unwrap_or_default());
        Ok(end(Err(Fault { code, message, line: whole(line), hint: hint.string() })))
    }),
    ("halt", |_| Value::checked(tercet_halt())),
    // Promises, looked at without handling them.
    ("stateOf", |[promise, ..]| Ok(f64::from(promise.promise_state()).into())),
    ("resultOf", |[promise, ..]| Ok(Value(unsafe { JS_PromiseResult(context(), promise.0) }))),
    // Calls.
    ("caller", |[path, ..]| Ok(function(Some(call_path), 0, 0, slice::from_ref(path)))),
    ("lastId", |_| Ok((run().pending.len() as u32).into())),
    ("firstIdOfStep", |_| Ok((run().earlier_calls + 1).into())),
    ("unsettled", |_| Ok(run().unsettled.into())),
    ("pending", |[id, ..]| Ok(pending(whole(id)).unwrap_or(Value::UNDEFINED))),
    ("forget", |[id, ..]| Ok(run().take_pending(whole(id)).is_some().into())),
    // Text and bytes.
    ("collate", |[a, b, ..]| Ok(a.with_text(|a| b.with_text(|b| collate(a, b))).flatten().unwrap_or(Value::UNDEFINED))),
    ("encodeUtf8", |[text, ..]| Ok(text.with_text(|bytes| bytes.into()).unwrap_or(Value::UNDEFINED))),
    ("decodeUtf8", |[bytes, fatal, ..]| Ok(decode_utf8(bytes.bytes().unwrap_or_default(), fatal.0 == JS_TRUE))),
    ("digest", |[name, bytes, ..]| Ok(digest(&name.string().unwrap_or_default(), bytes.bytes().unwrap_or_default()))),
];

pub fn host_object() -> Value {
    let object = Value::object();
    for (index, &(name, _)) in NATIVES.iter().enumerate() {
        object.define(&name.into(), function(Some(call_native), ARGUMENTS, index, &[]));
    }
    object
}

fn function(body: JSCFunctionData, length: usize, index: usize, data: &[Value]) -> Value {
    let (count, values) = (data.len() as c_int, data.as_ptr().cast_mut().cast());
    Value(unsafe { JS_NewCFunctionData(context(), body, length as c_int, index as c_int, count, values) })
}

unsafe extern "C" fn call_native(
    _: *mut JSContext,
    _: JSValue,
    _: c_int,
    args: *mut JSValue,
    index: c_int,
    _: *mut JSValue,
) -> JSValue {
    NATIVES[index as usize].1(unsafe { &*args.cast() }).map_or(JS_EXCEPTION, Value::into_raw)
}

unsafe extern "C" fn call_path(
    _: *mut JSContext,
    _: JSValue,
    count: c_int,
    args: *mut JSValue,
    _: c_int,
    path: *mut JSValue,
) -> JSValue {
    // SAFETY: QuickJS passes `count` live values, and the one that `caller` kept.
    let args = if count == 0 { &[] } else { unsafe { slice::from_raw_parts(args.cast(), count as usize) } };
    run::call(unsafe { &*path.cast() }, args).map_or(JS_EXCEPTION, Value::into_raw)
}

fn plain(encoded: Result<Vec<u8>, NotPlain>, then: impl FnOnce(Vec<u8>) -> Value) -> Completion {
    Ok(encoded.map_or(Value::UNDEFINED, then))
}

fn whole(value: &Value) -> u32 {
    value.number().unwrap_or_default() as u32
}

fn decoded(bytes: &[u8]) -> Value {
    engine().wire.decode(bytes).unwrap_or(Value::UNDEFINED)
}

fn end(ending: Result<Vec<u8>, Fault>) -> Value {
    run().ending = Some(ending);
    true.into()
}

/// The call's promise, path and line.
fn pending(id: u32) -> Option<Value> {
    let run = run();
    let call = run.pending.get(id.checked_sub(1)? as usize)?.as_ref()?;
    Some(Value::list([call.promise.clone(), call.path.clone(), call.line.into()]))
}

fn emit(message: &[u8]) -> Value {
    host::emit(message);
    true.into()
}

fn ask(question: impl FnOnce(&mut Writer) -> &mut Writer) -> Value {
    host::emit(question(Writer::new().list(2).int(6)).as_bytes());
    let answer = std::mem::take(&mut run().answer);
    decoded(&answer)
}

#[unsafe(no_mangle)]
extern "C" fn tercet_answer(length: usize) -> *mut u8 {
    let mut run = run();
    run.answer = vec![0; length];
    run.answer.as_mut_ptr()
}

fn collate(a: &[u8], b: &[u8]) -> Value {
    match collate_ascii(a, b) {
        Some(order) => f64::from(order as i8).into(),
        None => ask(|out| out.list(3).str("collate").wtf8(a).wtf8(b)),
    }
}

/// The default locale's order, for short texts of printable ASCII: sorting those would otherwise be mostly questions to
/// the host. Case only breaks ties, with the lower case first.
fn collate_ascii(a: &[u8], b: &[u8]) -> Option<Ordering> {
    const MAX_LENGTH: usize = 2048;
    const SIGNS: &[u8] = b" _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    if [a, b].iter().any(|text| text.len() > MAX_LENGTH || !text.iter().all(|byte| matches!(byte, b' '..=b'~'))) {
        return None;
    }
    // There are fewer signs than the code of the first digit.
    let rank = |byte: &u8| match byte.is_ascii_alphanumeric() {
        true => Some(byte.to_ascii_lowercase().into()),
        false => SIGNS.iter().position(|sign| sign == byte),
    };
    Some(a.iter().map(rank).cmp(b.iter().map(rank)).then_with(|| b.cmp(a)))
}

fn decode_utf8(bytes: &[u8], fatal: bool) -> Value {
    host::interrupt();
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) if fatal => Value::UNDEFINED,
        Err(_) => (&*String::from_utf8_lossy(bytes)).into(),
    }
}

fn digest(algorithm: &str, bytes: &[u8]) -> Value {
    fn with<Hash: Digest>(bytes: &[u8]) -> Value {
        let mut hash = Hash::new();
        for chunk in bytes.chunks(1 << 16) {
            host::interrupt();
            hash.update(chunk);
        }
        hash.finalize()[..].into()
    }
    match algorithm {
        "SHA-1" => with::<Sha1>(bytes),
        "SHA-256" => with::<Sha256>(bytes),
        "SHA-384" => with::<Sha384>(bytes),
        "SHA-512" => with::<Sha512>(bytes),
        _ => Value::UNDEFINED,
    }
}
