//! The functions that every script has.

use crate::eval::{Evaluated, Place, Run, Stop, field_of, is_true};
use crate::value::Value::{self, Bool, Bytes, Float, Int, List, Map, Null, Text};
use std::{future::poll_fn, task::Poll};
use tercet_abi::{emit, host};

pub const NAMES: [&str; 22] = [
    "+", "-", "*", "/", "=", "<", "not", "get", "size", "range", "map", "filter", "reduce", "parallel", "fail", "now",
    "text", "image", "audio", "store", "load", "string",
];

pub async fn call_builtin(run: &Run, name: &str, args: &[Value], at: Place) -> Evaluated {
    match (name, args) {
        ("map" | "filter", [function, List(items)]) => {
            let mut kept = Vec::new();
            for item in items.iter() {
                let result = run.call(function, vec![item.clone()], at).await?;
                kept.extend(if name == "map" { Some(result) } else { is_true(&result).then(|| item.clone()) });
            }
            Ok(List(kept.into()))
        }
        ("reduce", [function, first, List(items)]) => {
            let mut total = first.clone();
            for item in items.iter() {
                total = run.call(function, vec![total, item.clone()], at).await?;
            }
            Ok(total)
        }
        ("parallel", [function, List(items)]) => parallel(run, function, items, at).await,
        _ => plain(run, name, args, at.line).map_err(|message| Stop::runtime(&message, at.line)),
    }
}

/// As `map`, with the calls overlapped. An error waits for the other items, so no call is left unsettled.
async fn parallel(run: &Run, function: &Value, items: &[Value], at: Place) -> Evaluated {
    let mut tasks: Vec<_> = items.iter().map(|item| (run.call(function, vec![item.clone()], at), None)).collect();
    poll_fn(|context| {
        for (task, result) in tasks.iter_mut().filter(|(_, result)| result.is_none()) {
            match task.as_mut().poll(context) {
                Poll::Ready(Err(overflow @ Stop::StackOverflow(_))) => return Poll::Ready(Err(overflow)),
                Poll::Ready(ended) => *result = Some(ended),
                Poll::Pending => {}
            }
        }
        if tasks.iter().all(|(_, result)| result.is_some()) { Poll::Ready(Ok(())) } else { Poll::Pending }
    })
    .await?;
    tasks.into_iter().filter_map(|(_, result)| result).collect::<Result<_, _>>().map(List)
}

/// The builtins that never wait.
fn plain(run: &Run, name: &str, args: &[Value], line: u32) -> Result<Value, String> {
    let misuse = || format!("{name} cannot take {:.200}", List(args.into()).to_string());
    let index = |position: &i64| usize::try_from(*position).unwrap_or(usize::MAX);
    // These take time by the size of a value, which the count of steps does not see.
    if args.iter().any(|value| matches!(value, List(_) | Map(_) | Text(_))) || name == "range" {
        host::interrupt();
    }
    Ok(match (name, args) {
        ("+", [Text(left), Text(right)]) => Text(format!("{left}{right}").into()),
        ("+", [List(left), List(right)]) => List(left.iter().chain(right.iter()).cloned().collect()),
        ("+" | "-" | "*" | "/" | "<", [left, right]) => arithmetic(name, left, right).ok_or_else(misuse)?,
        ("=", [left, right]) => arithmetic(name, left, right).unwrap_or_else(|| Bool(left == right)),
        ("not", [value]) => Bool(!is_true(value)),
        ("string", [value]) => Text(value.to_string().into()),
        ("get", [value, Text(key)]) => field_of(value, key)?,
        ("get", [value, Text(key), fallback]) => value.field(key).unwrap_or_else(|| fallback.clone()),
        ("get", [List(items), Int(at)]) => items.get(index(at)).ok_or_else(misuse)?.clone(),
        ("get", [Bytes(bytes), Int(at)]) => Int((*bytes.get(index(at)).ok_or_else(misuse)?).into()),
        ("size", [List(items)]) => Int(items.len() as i64),
        ("size", [Bytes(bytes)]) => Int(bytes.len() as i64),
        ("size", [Text(text)]) => Int(text.chars().count() as i64),
        ("range", [Int(end)]) if *end > 1 << 26 => host::out_of_memory(),
        ("range", [Int(end)]) => List((0..*end).map(Int).collect()),
        ("fail", [message]) => return Err(message.to_string()),
        ("now", []) => Int(run.time.get()),
        ("text", [value]) => {
            emit::text(value.to_string().as_bytes());
            Null
        }
        ("image" | "audio", [value]) => {
            emit::show(name, &value.encode()?, line);
            Null
        }
        ("store", [Text(key), Null]) => {
            run.stored.borrow_mut().remove(&**key);
            emit::delete(key.as_bytes());
            Null
        }
        ("store", [Text(key), value]) => {
            emit::store(key.as_bytes(), &value.encode()?);
            run.stored.borrow_mut().insert(key.to_string(), value.clone());
            Null
        }
        ("load", [Text(key)]) => run.stored.borrow().get(&**key).cloned().unwrap_or(Null),
        _ => return Err(misuse()),
    })
}

/// `None` if either is not a number, or if an integer overflows.
fn arithmetic(name: &str, left: &Value, right: &Value) -> Option<Value> {
    let float = |value: &Value| match *value {
        Int(number) => Some(number as f64),
        Float(number) => Some(number),
        _ => None,
    };
    Some(match (name, left, right) {
        ("+", Int(left), Int(right)) => Int(left.checked_add(*right)?),
        ("-", Int(left), Int(right)) => Int(left.checked_sub(*right)?),
        ("*", Int(left), Int(right)) => Int(left.checked_mul(*right)?),
        ("<", Int(left), Int(right)) => Bool(left < right),
        ("=", Int(left), Int(right)) => Bool(left == right),
        ("+", ..) => Float(float(left)? + float(right)?),
        ("-", ..) => Float(float(left)? - float(right)?),
        ("*", ..) => Float(float(left)? * float(right)?),
        ("/", ..) => Float(float(left)? / float(right)?),
        ("<", ..) => Bool(float(left)? < float(right)?),
        _ => Bool(float(left)? == float(right)?),
    })
}
