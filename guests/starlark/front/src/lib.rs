//! Reads Starlark as Python writers type it, and prints standard Starlark for the interpreter.
//!
//! Starlark's grammar is a subset of Python's, so the source goes through a Python parser. What Starlark has is printed
//! as it is, what it lacks becomes a call of a `__helper` in the guest's library, and the rest is refused with advice.
//!
//! - `source`: parsing, and lines
//! - `scope`: the names that a block binds
//! - `printer`: the output, its line map, repairs and faults
//! - `module`: the top level, and what gives a script its result
//! - `statements`, `loops`, `imports`, `expressions`, `literals`, `calls`: one kind of syntax each
//! - `sites`: the calls that the host checks
//! - `flow`: what the script does with their results

mod calls;
mod expressions;
mod flow;
mod imports;
mod literals;
mod loops;
mod module;
mod printer;
mod scope;
mod sites;
mod source;
mod statements;

use tercet_abi::{Fault, Off, Prepared};

/// Words the fault for a name that nothing defines, given the script's own names.
pub type Undefined<'a> = &'a dyn Fn(&str, &[&str]) -> Fault;

/// `is_builtin` knows the language's global names.
pub fn prepare(text: &str, off: &Off, is_builtin: &dyn Fn(&str) -> bool, undefined: Undefined<'_>) -> Prepared {
    let source = source::Source::new(text);
    match source.parse() {
        Ok(parsed) => printer::Printer::new(&source, off, is_builtin).module(&parsed, undefined),
        Err(fault) => Prepared { faults: vec![fault], ..Prepared::default() },
    }
}
