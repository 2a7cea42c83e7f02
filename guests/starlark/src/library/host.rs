//! Everything that a script does to the world outside it, but for calling a path.

use super::{Builtins, format, json};
use crate::fault::{Raised, error, hinted, is_fatal};
use crate::interpreter::heap;
use crate::values::{Call, Failure, Path};
use crate::{Outcome, Value, run, wire};
use starlark::values::ValueLike;
use starlark::values::dict::AllocDict;
use std::cell::RefCell;
use std::collections::BTreeMap;
use tercet_abi::{Fault, Raw, emit};

pub const BUILTINS: Builtins = &[
    ("attempt", attempt),
    ("audio", |call| show(call, "audio")),
    ("exit", |call| run::finish(call.evaluator, Value::new_none())),
    ("fail", fail),
    ("image", |call| show(call, "image")),
    ("print", print),
    ("text", print),
    ("__finish", |call| run::finish(call.evaluator, call.exactly::<1>()?[0])),
    ("__get_stored", load),
    ("__mark", |call| Ok(run::mark(call.line()))),
    ("__never_called", never_called),
    ("__off", off),
    ("__offer", offer),
    ("__parallel", parallel),
    ("__root", |call| Ok(heap().alloc_simple(Path::root(call.text(call.exactly::<1>()?[0])?)))),
    ("__store", store),
];

thread_local! {
    static STORED: RefCell<BTreeMap<Vec<u8>, Vec<u8>>> = const { RefCell::new(BTreeMap::new()) };
    static FAILURES: RefCell<Vec<&'static Failure>> = const { RefCell::new(Vec::new()) };
    /// The repairs that are switched off (false), or have been recorded (true).
    static REPAIRS: RefCell<BTreeMap<&'static str, bool>> = const { RefCell::new(BTreeMap::new()) };
}

/// Whether a repair may be made. The first one of each name is recorded.
pub fn forgive(name: &'static str, line: u32) -> bool {
    forgive_at(name, || line)
}

/// Whether a repair may be made, if it should come to that.
pub fn is_allowed(name: &str) -> bool {
    REPAIRS.with_borrow(|repairs| repairs.get(name) != Some(&false))
}

pub fn forgive_at(name: &'static str, line: impl FnOnce() -> u32) -> bool {
    REPAIRS.with_borrow_mut(|repairs| {
        *repairs.entry(name).or_insert_with(|| {
            emit::repair(name, line());
            true
        })
    })
}

fn off(call: &mut Call<'_>) -> Outcome {
    let name = call.text(call.exactly::<1>()?[0])?;
    REPAIRS.with_borrow_mut(|repairs| repairs.insert(name, false));
    Ok(Value::new_none())
}

/// Ends the script with a value that it did not ask to give, so one that cannot leave is no error.
fn offer(call: &mut Call<'_>) -> Outcome {
    run::finish(call.evaluator, call.exactly::<1>()?[0]).or(Ok(Value::new_none()))
}

fn print(call: &mut Call<'_>) -> Outcome {
    let (mut separator, mut end) = (" ", "");
    for (name, value) in call.named()? {
        match name {
            "sep" => separator = call.text(value)?,
            "end" => end = call.text(value)?,
            "flush" => {}
            _ => return Err(hinted(format!("print() has no argument {name}"), "it takes values, sep and end")),
        }
    }
    let parts: Vec<String> = call.all()?.into_iter().map(json::display).collect();
    emit::text((parts.join(separator) + end.strip_suffix('\n').unwrap_or(end)).as_bytes());
    Ok(Value::new_none())
}

fn show(call: &mut Call<'_>, kind: &str) -> Outcome {
    let ([value], line) = (call.exactly()?, call.line());
    emit::show(kind, &wire::encode(value, line)?, line);
    Ok(Value::new_none())
}

pub fn keep_stored(stored: Raw<'_>) {
    let entries = wire::fields(stored).into_iter().flatten();
    STORED.set(entries.map(|(key, value)| (key.to_wtf8().into_owned(), value.bytes().to_vec())).collect());
}

fn store(call: &mut Call<'_>) -> Outcome {
    let [key, value] = call.exactly()?;
    let key = call.text(key)?.as_bytes();
    if value.is_none() {
        emit::delete(key);
        STORED.with_borrow_mut(|stored| stored.remove(key));
    } else {
        let encoded = wire::encode(value, call.line())?;
        emit::store(key, &encoded);
        STORED.with_borrow_mut(|stored| stored.insert(key.to_vec(), encoded));
    }
    Ok(Value::new_none())
}

fn load(call: &mut Call<'_>) -> Outcome {
    let [key, default] = call.exactly()?;
    let key = call.text(key)?.as_bytes();
    STORED.with_borrow(|stored| stored.get(key).map_or(Ok(default), |value| wire::decode(value)))
}

fn parallel(call: &mut Call<'_>) -> Outcome {
    let [function, items] = call.exactly()?;
    let items: Vec<Value> = items.iterate(heap())?.collect();
    let results = match function.downcast_ref::<Path>() {
        Some(path) => {
            let line = call.line();
            let calls: Outcome<Vec<_>> = items.iter().map(|&item| path.encode_call(&[item], &[], line)).collect();
            run::call(call.evaluator, line, &calls?)?
        }
        None => run::fan_out(call.evaluator, function, items)?,
    };
    Ok(heap().alloc(results))
}

fn attempt(call: &mut Call<'_>) -> Outcome {
    let arguments = call.all()?;
    let Some((&function, rest)) = arguments.split_first().filter(|(first, _)| super::access::is_callable(**first))
    else {
        let hint = "put lambda: before the call, so that attempt makes it";
        return Err(hinted("attempt() needs a function first", hint));
    };
    let (value, error) = match call.forward(function, rest) {
        Ok(value) => (value, Value::new_none()),
        Err(error) if is_fatal(&error) => return Err(error),
        Err(error) => {
            let raised = Raised::of(&error).or_at(|| call.line());
            let failure = heap().alloc_simple(Failure { raised, seen: false.into() });
            FAILURES.with_borrow_mut(|failures| failures.extend(failure.downcast_ref::<Failure>()));
            (Value::new_none(), failure)
        }
    };
    Ok(heap().alloc(AllocDict([("ok", Value::new_bool(error.is_none())), ("value", value), ("error", error)])))
}

/// Given an attempt's error, it fails with that error as it was.
fn fail(call: &mut Call<'_>) -> Outcome {
    let parts = call.all()?;
    if let [only] = parts[..]
        && let Some(failure) = only.downcast_ref::<Failure>()
    {
        failure.seen.set(true);
        return Err(failure.raised.clone().into());
    }
    let message = parts.into_iter().map(format::str_of).collect::<Vec<_>>().join(" ");
    Err(error(if message.is_empty() { "fail() was called".to_owned() } else { message }))
}

/// One warning for each line.
pub fn warn_of_unseen_failures() {
    let mut by_line = BTreeMap::<u32, Vec<&Fault>>::new();
    for failure in FAILURES.take().into_iter().filter(|failure| !failure.seen.get()) {
        by_line.entry(failure.raised.fault.line).or_default().push(&failure.raised.fault);
    }
    for (line, faults) in by_line {
        let message = match faults.len() {
            1 => format!("an attempt failed, and the script never looked: {}", faults[0].message),
            count => format!("{count} attempts failed, and the script never looked; the first: {}", faults[0].message),
        };
        emit::warning(
            &Fault::new("unhandled_error", message, line)
                .with_hint("test the result's \"ok\", and report its \"error\""),
        );
    }
}

fn never_called(call: &mut Call<'_>) -> Outcome {
    let name = call.text(call.exactly::<1>()?[0])?;
    let fault = Fault::new("never_called", format!("{name} is never called, so it did nothing"), call.line());
    emit::warning(&fault.with_hint(format!("call it: {name}(...)")));
    Ok(Value::new_none())
}
