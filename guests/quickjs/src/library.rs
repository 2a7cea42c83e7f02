//! The part of the guest that is written in JavaScript. Each file's default export is one function.

use crate::sys::*;
use crate::value::{Completion, Thrown, Value, context};

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../library/", $name, ".js")))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "async-callbacks",
    "buffer",
    "builtins",
    "calls",
    "clone",
    "crypto",
    "encoding",
    "globals",
    "intl",
    "prelude",
    "result-shapes",
    "url",
    "values"
];

/// Gives a file's function, without its source and lines, so that snapshots and stack traces leave those out.
pub fn load(name: &str) -> Completion {
    let Some((_, source)) = FILES.iter().find(|(known, _)| *known == name) else {
        return Err(Thrown::type_error(c"the library has no such file"));
    };
    let expression = format!("({})", source.replacen("export default ", "", 1));
    let compiled = Value::evaluate(expression.as_bytes(), c"tercet", JS_EVAL_FLAG_STRICT | JS_EVAL_FLAG_COMPILE_ONLY)?;
    let stripped = (JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE | JS_WRITE_OBJ_STRIP_DEBUG) as c_int;
    // SAFETY: the bytecode that is read is what this engine has just written.
    unsafe {
        let mut length = 0;
        let bytes = JS_WriteObject(context(), &mut length, compiled.0, stripped);
        drop((compiled, expression));
        let code = Value::checked(JS_ReadObject(context(), bytes, length, JS_READ_OBJ_BYTECODE as c_int));
        js_free(context(), bytes.cast());
        Value::checked(JS_EvalFunction(context(), code?.into_raw()))
    }
}
