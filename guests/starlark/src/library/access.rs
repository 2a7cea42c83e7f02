//! Keys, fields, methods and loops: what `front/` prints for `x[k]`, `x.k`, `x.m()` and `for _ in x`.

use super::Builtins;
use super::host::{forgive_at, is_allowed};
use crate::fault::{error, hinted};
use crate::interpreter::{builtin, heap};
use crate::values::{Call, Cursor, Failure, Namespace, Native};
use crate::{Outcome, Value};
use starlark::values::bytes::StarlarkBytes;
use starlark::values::dict::DictRef;
use starlark::values::list::{AllocList, ListRef};
use starlark::values::{ValueIdentity, ValueLike};
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};
use tercet_abi::closest;

pub const BUILTINS: Builtins = &[
    ("callable", |call| Ok(Value::new_bool(is_callable(call.exactly::<1>()?[0])))),
    ("__at", at),
    ("__attr", attribute),
    ("__builtin", |call| builtin(call.text(call.exactly::<1>()?[0])?).ok_or_else(|| error("there is no such builtin"))),
    ("__each", each),
    ("__fields", fields),
    ("__is", is),
    ("__is_counter", |call| Ok(Value::new_bool(maker_of(call.exactly::<1>()?[0]).is_some_and(Value::is_none)))),
    ("__look", |call| call.exactly().map(|[owner, key]| look(owner, key)).map(|()| Value::new_none())),
    ("__loop", loop_over),
    ("__method", method),
    ("__with_default", with_default),
];

/// How many names a hint lists.
const LISTED: usize = 30;

thread_local! {
    /// For each `defaultdict`, the function that makes a missing value; for each `Counter`, None.
    static DEFAULTS: RefCell<HashMap<ValueIdentity<'static>, Value, BuildHasherDefault<DefaultHasher>>> =
        RefCell::default();
}

pub fn is_callable(value: Value) -> bool {
    matches!(value.get_type(), "function" | "tool" | "module")
}

fn maker_of(dict: Value) -> Option<Value> {
    DEFAULTS.with_borrow(|defaults| defaults.get(&dict.identity()).copied())
}

fn with_default(call: &mut Call<'_>) -> Outcome {
    let [dict, maker] = call.exactly()?;
    DEFAULTS.with_borrow_mut(|defaults| defaults.insert(dict.identity(), maker));
    Ok(dict)
}

/// Reading `ok` or `error` from a failed attempt is looking at it.
fn look(owner: Value, key: Value) {
    if matches!(key.unpack_str(), Some("ok" | "error"))
        && let Some(error) = DictRef::from_value(owner).and_then(|dict| dict.get_str("error"))
        && let Some(failure) = error.downcast_ref::<Failure>()
    {
        failure.seen.set(true);
    }
}

fn at(call: &mut Call<'_>) -> Outcome {
    let [owner, key] = call.exactly()?;
    let Some(found) = DictRef::from_value(owner).map(|dict| dict.get(key)) else {
        // The interpreter negates a negative index, in 32 bits.
        let index = if key.unpack_i32() == Some(i32::MIN) { heap().alloc(-i32::MAX) } else { key };
        return owner.at(index, heap()).map_err(|cause| bad_index(owner, key, cause));
    };
    look(owner, key);
    if let Some(value) = found? {
        return Ok(value);
    }
    match maker_of(owner) {
        None => Err(missing_key(owner, key)),
        Some(maker) if maker.is_none() => Ok(heap().alloc(0)),
        Some(maker) => {
            let value = call.evaluator.eval_function(maker, &[], &[])?;
            owner.set_at(key, value).map(|()| value)
        }
    }
}

fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let list = names.take(LISTED).map(|name| clipped(&name)).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{list} and {more} more") } else { list }
}

fn clipped(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

fn keys_of(dict: &DictRef<'static>) -> String {
    listed(dict.iter().map(|(key, _)| key.to_repr()))
}

#[cold]
fn missing_key(owner: Value, key: Value) -> starlark::Error {
    let dict = DictRef::from_value(owner).filter(|dict| !dict.is_empty());
    let keys = dict.as_ref().map_or("it is empty".to_owned(), |dict| format!("its keys are {}", keys_of(dict)));
    let near = dict.as_ref().zip(key.unpack_str()).and_then(|(dict, key)| {
        let mut known = dict.keys().take(LISTED).filter_map(|known| Some(known.unpack_str()?.as_bytes()));
        closest(key.as_bytes(), &mut known).map(|near| clipped(&String::from_utf8_lossy(near)))
    });
    let key = clipped(&key.to_repr());
    let is_attempt = dict.is_some_and(|dict| ["ok", "value", "error"].iter().all(|name| dict.get_str(name).is_some()));
    let hint = if is_attempt {
        "what the attempted call gave is under \"value\"".to_owned()
    } else if let Some(near) = near {
        format!("did you mean \"{near}\"?")
    } else {
        // A model that is told of `.get` here turns its mistake into an empty value.
        "use a key that it has; what it lacks may come from another tool".to_owned()
    };
    hinted(format!("the dict has no key {key}; {keys}"), hint)
}

#[cold]
fn bad_index(owner: Value, key: Value, cause: starlark::Error) -> starlark::Error {
    let unreadable = |what: &str| format!("cannot read {} of {what}", clipped(&key.to_repr()));
    match (owner.get_type(), key.get_type()) {
        ("NoneType", _) => hinted(unreadable("None"), "check the value first; a failed attempt's \"value\" is None"),
        ("string", "string") => hinted(
            unreadable(&format!("the string {}", clipped(&owner.to_repr()))),
            "if it holds JSON, use json.loads(text); a loop over a dict gives its keys",
        ),
        ("list", "string") => match owner.at(heap().alloc(0), heap()).ok().and_then(DictRef::from_value) {
            Some(first) => {
                hinted(unreadable("a list"), format!("loop over it; its first item has {}", keys_of(&first)))
            }
            None => hinted(unreadable("a list"), "loop over it, or take one item with [0]"),
        },
        ("list" | "tuple" | "string", "int") => error(format!(
            "index {key} is out of range: the {} has length {}",
            owner.get_type(),
            owner.length().unwrap_or(0)
        )),
        _ => cause,
    }
}

/// `user.name` on a dict reads the key, even one that is spelt like a method, as `items` often is.
fn attribute(call: &mut Call<'_>) -> Outcome {
    let [owner, key] = call.exactly()?;
    let name = call.text(key)?;
    let Some(field) = DictRef::from_value(owner).map(|dict| dict.get_str(name)) else {
        return match owner.unpack_str() {
            Some(_) if name == "__name__" => Ok(owner),
            _ => member(owner, name)?.ok_or_else(|| missing_member(owner, name, "field")),
        };
    };
    match field {
        Some(value) if forgive_at("dict_attribute", || call.line()) => {
            look(owner, key);
            Ok(value)
        }
        Some(_) => Err(hinted(format!("a dict has no field {name}"), format!("write [{key}]"))),
        None => member(owner, name)?.ok_or_else(|| missing_key(owner, key)),
    }
}

/// The owner of a field that is being assigned.
fn fields(call: &mut Call<'_>) -> Outcome {
    let [owner] = call.exactly()?;
    if DictRef::from_value(owner).is_some() && forgive_at("dict_attribute", || call.line()) {
        return Ok(owner);
    }
    Err(hinted(
        format!("a {} has no field that can be assigned", owner.get_type()),
        "use a dict: row[\"name\"] = value",
    ))
}

fn method(call: &mut Call<'_>) -> Outcome {
    let [owner, key] = call.exactly()?;
    let name = call.text(key)?;
    let held = || DictRef::from_value(owner)?.get_str(name).filter(|&field| is_callable(field));
    match member(owner, name)? {
        Some(found) => Ok(found),
        None => (held().filter(|_| forgive_at("dict_attribute", || call.line())))
            .ok_or_else(|| missing_member(owner, name, "method")),
    }
}

fn table(global: &str, key: &str) -> Option<Value> {
    DictRef::from_value(builtin(global)?)?.get_str(key)
}

/// The methods that `library/methods.star` adds to a value's type. `dict.fromkeys` and the like are under the
/// function's name.
fn added_methods(owner: Value) -> Option<DictRef<'static>> {
    let is_dict_itself = owner.get_type() == "function" && builtin("dict").is_some_and(|dict| dict.ptr_eq(owner));
    DictRef::from_value(match owner.get_type() {
        // A value of one of these types comes from its module, whose file has therefore loaded.
        "match" => builtin("__match_methods")?,
        "datetime" => builtin("__datetime_methods")?,
        "timedelta" => builtin("__timedelta_methods")?,
        _ if is_dict_itself => table("__methods", "dict()")?,
        kind => table("__methods", kind)?,
    })
}

fn member(owner: Value, name: &str) -> Outcome<Option<Value>> {
    if let Some(function) = added_methods(owner).and_then(|methods| methods.get_str(name)) {
        return Ok(Some(heap().alloc_simple(Native::method(function, owner))));
    }
    match (owner.get_attr(name, heap())?, builtin("str"), builtin("__unbound")) {
        // `str.lower`, as a sort key.
        (None, Some(class), Some(unbound)) if class.ptr_eq(owner) && member(heap().alloc(""), name)?.is_some() => {
            Ok(Some(heap().alloc_simple(Native::method(unbound, heap().alloc(name)))))
        }
        (found, ..) => Ok(found),
    }
}

#[cold]
fn missing_member(owner: Value, name: &str, kind: &str) -> starlark::Error {
    let mut names = owner.dir_attr();
    names.extend(added_methods(owner).iter().flat_map(|methods| methods.keys().map(Value::to_str)));
    names.sort();
    names.dedup();
    let owner_name = match owner.downcast_ref::<Namespace>() {
        Some(module) => module.name.to_owned(),
        None if owner.is_none() => "None".to_owned(),
        None => format!("a value of type {}", owner.get_type()),
    };
    let hint = match table("__instead", name).and_then(Value::unpack_str) {
        _ if names.is_empty() => "check the value first".to_owned(),
        Some(advice) => format!("write {advice}"),
        None => format!("it has {}", names.join(", ")),
    };
    hinted(format!("{owner_name} has no {kind} {name}"), hint)
}

/// Strings and bytes as lists, since Starlark's own loops take neither.
fn each(call: &mut Call<'_>) -> Outcome {
    let [items] = call.exactly()?;
    Ok(match (items.unpack_str(), items.downcast_ref::<StarlarkBytes>()) {
        (Some(text), _) if forgive_at("string_iteration", || call.line()) => heap().alloc(AllocList(text.chars())),
        (_, Some(bytes)) => heap().alloc(AllocList(bytes.as_bytes().iter().map(|&byte| i32::from(byte)))),
        _ => items,
    })
}

/// What a `for` runs over: a list as it is at each turn, and a dict or a set as it was at the start.
fn loop_over(call: &mut Call<'_>) -> Outcome {
    let source = each(call)?;
    let items = match source.get_type() {
        "list" | "dict" | "set" if !is_allowed(Cursor::REPAIR) => return Ok(source),
        "list" if ListRef::from_value(source).is_some_and(|list| list.is_empty()) => return Ok(source),
        "list" => source,
        "dict" | "set" => heap().alloc(source.iterate(heap())?.collect::<Vec<_>>()),
        _ => return Ok(source),
    };
    Ok(Cursor::over(source, items, call.line()))
}

fn is(call: &mut Call<'_>) -> Outcome {
    let [left, right] = call.exactly()?;
    let by_value = left.get_type() == right.get_type() && matches!(left.get_type(), "string" | "int" | "float");
    if let Some(failure) = left.downcast_ref::<Failure>() {
        failure.seen.set(true);
    }
    Ok(Value::new_bool(left.ptr_eq(right) || (by_value && left.equals(right)?)))
}
