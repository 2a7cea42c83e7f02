//! From source text to a tree of core expressions.
//!
//! - `reader`, `atoms`: text to data
//! - `expander`: scopes and identifiers
//! - `calls`: calls, and the repairs of their shape
//! - `forms`: the special forms
//! - `body`: definitions, and a script's top level
//! - `rules`: `syntax-rules`
//! - `sites`: the host calls that the source spells out
//! - `flow`: what the script does with their results

mod atoms;
mod body;
mod calls;
pub mod expander;
pub mod flow;
mod forms;
pub mod reader;
mod rules;
mod sites;
pub mod special;
pub mod tree;

use crate::data::problem::MAX_NESTING;
use tercet_abi::Fault;

pub type Result<T> = std::result::Result<T, Box<Fault>>;

fn refuse<T>(line: u32, message: impl Into<String>) -> Result<T> {
    Err(Box::new(Fault::new("syntax", message, line)))
}

fn refuse_with<T>(line: u32, message: impl Into<String>, hint: impl Into<String>) -> Result<T> {
    Err(Box::new(Fault::new("syntax", message, line).with_hint(hint)))
}

fn check_depth(depth: usize, line: u32) -> Result<()> {
    if depth <= MAX_NESTING {
        return Ok(());
    }
    let message = format!("the source, or a macro's expansion, nests more than {MAX_NESTING} deep");
    Err(Box::new(Fault::new("stack_overflow", message, line)))
}
