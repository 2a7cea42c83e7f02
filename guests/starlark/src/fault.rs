use crate::interpreter::{globals, script_line};
use crate::{Outcome, wire};
use starlark::{Error, ErrorKind};
use std::fmt;
use tercet_abi::{Fault, Raw, closest};

/// An error of ours on its way up the stack.
#[derive(Clone, Debug)]
pub struct Raised {
    pub fault: Fault,
    /// The other fields of a tool's error, such as `status`, as msgpack.
    pub details: Vec<(String, Vec<u8>)>,
}

impl Raised {
    pub fn from_host(error: Raw<'_>, line: u32) -> Outcome<Self> {
        let mut raised = Raised { fault: Fault::new("tool_error", "", line), details: Vec::new() };
        for (name, value) in wire::fields(error)? {
            match (&*name.lossy(), value.reader().text().map(|text| text.lossy().into_owned())) {
                ("code", Ok(code)) => raised.fault.code = code,
                ("message", Ok(message)) => raised.fault.message = message,
                ("hint", Ok(hint)) => raised.fault.hint = Some(hint),
                (name, _) => raised.details.push((name.to_owned(), value.bytes().to_vec())),
            }
        }
        Ok(raised)
    }

    pub fn of(error: &Error) -> Self {
        Raised { fault: fault_of(error), details: ours(error).map_or(Vec::new(), |raised| raised.details.clone()) }
    }

    pub fn or_at(mut self, line: impl FnOnce() -> u32) -> Self {
        if self.fault.line == 0 {
            self.fault.line = line();
        }
        self
    }
}

impl fmt::Display for Raised {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.fault.message)
    }
}

impl std::error::Error for Raised {}

impl From<Raised> for Error {
    fn from(raised: Raised) -> Self {
        Error::new_native(raised)
    }
}

pub fn raise(code: &str, message: impl Into<String>) -> Error {
    Raised { fault: Fault::new(code, message, 0), details: Vec::new() }.into()
}

pub fn error(message: impl Into<String>) -> Error {
    raise("runtime", message)
}

pub fn hinted(message: impl Into<String>, hint: impl Into<String>) -> Error {
    Raised { fault: Fault::new("runtime", message, 0).with_hint(hint), details: Vec::new() }.into()
}

fn ours(error: &Error) -> Option<&Raised> {
    match error.kind() {
        ErrorKind::Native(inner) => inner.downcast_ref(),
        _ => None,
    }
}

/// A spent limit, which nothing may catch.
pub fn is_fatal(error: &Error) -> bool {
    match ours(error) {
        Some(raised) => raised.fault.code == "stack_overflow" && raised.fault.line == 0,
        None => {
            matches!(error.kind(), ErrorKind::StackOverflow(_))
                || error.without_diagnostic().to_string() == "Too many recursion levels"
        }
    }
}

/// What to write instead, by the start of the interpreter's message.
const ADVICE: &[(&str, &str)] = &[
    ("Operation `+` not supported for types `string` and", "convert with str(x), or write an f-string"),
    ("Operation `(iter)` not supported on type `string`", "write text.elems() for its characters"),
    ("Operation `(iter)` not supported on type `NoneType`", "find out why the value is None, and test for that first"),
    ("Local variable", "a function cannot assign to a name outside it: return the value, or keep it in a dict"),
    ("This operation mutates an iterable", "loop over a copy: for x in list(items)"),
    ("Value of type `dict` is not hashable", "use one of its fields, or json.dumps(value)"),
    ("Value of type `list` is not hashable", "use tuple(value)"),
    ("Operation `compare` not supported for types `NoneType`", "leave out the items whose value is None first"),
    ("Operation `+` not supported for types `int` and `bool`", "convert with int(x)"),
    ("Operation `&` not supported for types `list`", "convert with set(items)"),
    ("Operation `-` not supported for types `list`", "convert with set(items)"),
    ("Operation `compare` not supported for types `set`", "write a.issubset(b)"),
    ("Operation `len()` not supported on type `tool`", "call the tool: add (...)"),
    ("Object of type `list` has no attribute", "it is a list: loop over it, or take one item with [0]"),
    (
        "Object of type `string` has no attribute",
        "if it holds JSON, use json.loads(text); a loop over a dict gives its keys",
    ),
    ("Object of type `NoneType` has no attribute", "check the value first; a failed attempt's \"value\" is None"),
    ("Variable `open` not found", "a script reaches files only through tools"),
    ("Variable `os` not found", "a script reaches files and programs only through tools"),
    ("Variable `sys` not found", "a script reaches files and programs only through tools"),
    ("Variable `requests` not found", "a script reaches the network only through tools"),
    ("Variable `fetch` not found", "a script reaches the network only through tools"),
    ("Variable `eval` not found", "read data with json.loads(text)"),
    ("Variable `JSON` not found", "write json.loads(text) or json.dumps(value)"),
    ("Variable `Math` not found", "write math, as in math.floor(x); max, min, abs and round are global"),
    ("Variable `Promise` not found", "fan out with parallel(fn, items)"),
    ("Variable `undefined` not found", "write None"),
    ("Variable `Counter` not found", "write collections.Counter"),
    ("Variable `defaultdict` not found", "write collections.defaultdict"),
    ("Variable `timezone` not found", "write datetime.timezone"),
    ("Variable `date` not found", "write datetime.date"),
];

fn advice(message: &str) -> Option<String> {
    ADVICE.iter().find(|(start, _)| message.starts_with(start)).map(|(_, hint)| (*hint).to_owned())
}

/// For a name that neither the script, which defines `own`, nor the library has.
pub fn undefined(name: &str, own: &[&str]) -> Fault {
    let message = format!("Variable `{}` not found", &name[..name.floor_char_boundary(200)]);
    let hint = advice(&message).or_else(|| {
        let builtins = globals().iter().map(|(name, _)| name).filter(|name| !name.starts_with('_'));
        let mut known = own.iter().map(|name| name.as_bytes()).chain(builtins.map(|name| name.as_bytes()));
        Some(format!("did you mean {}?", String::from_utf8_lossy(closest(name.as_bytes(), &mut known)?)))
    });
    Fault { hint, ..Fault::new("runtime", message, 0) }
}

pub fn fault_of(error: &Error) -> Fault {
    let mut fault = match ours(error) {
        Some(raised) => raised.fault.clone(),
        None if is_fatal(error) => Fault::new("stack_overflow", "the recursion is too deep", 0),
        None => {
            let message = error.without_diagnostic().to_string();
            Fault { hint: advice(&message), ..Fault::new("runtime", plain_names(message), 0) }
        }
    };
    if fault.line == 0 {
        let callers = error.call_stack().frames.iter().rev().filter_map(|frame| frame.location.as_ref());
        fault.line = error.span().into_iter().chain(callers).find_map(script_line).unwrap_or(0);
    }
    fault
}

/// Functions by the names that the script knows, with no file before them.
fn plain_names(message: String) -> String {
    let forms = [("`__load`", "`load`"), ("`library._", "`"), ("`library.", "`"), ("`script.", "`")];
    let message = forms.iter().fold(message, |message, (from, to)| message.replace(from, to));
    message.replace("call to script.", "call to ").replace("call to library.", "call to ")
}
