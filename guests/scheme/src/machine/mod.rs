//! A register machine whose whole state is data, so that a run can stop at any call.
//!
//! - `code`, `compile`: instructions, and how a tree becomes them
//! - `burst`: the inner loop, which does only what is common and quick
//! - `run`: the outer loop, with every other kind of call, and the collector's roots
//! - `globals`: the library's definitions and the host's names, each found on first use
//! - `fiber`: stacks, continuations and the branches of `parallel-map`
//! - `outside`: host calls, output, the store, time and randomness
//! - `errors`: problems as error objects, and errors as faults
//! - `oversights`: warnings of what a script would otherwise lose in silence

mod burst;
mod code;
mod compile;
mod errors;
pub mod fiber;
mod globals;
mod outside;
mod oversights;
mod run;

use crate::data::collect::MIN_ALLOWANCE_BYTES;
use crate::data::heap::Heap;
use crate::data::value::{Tag, Value};
use crate::library::{self, Entry};
use crate::natives::{self, Native};
use crate::repairs::Repairs;
use crate::syntax::special::SPECIALS;
use tercet_abi::Fault;

#[derive(Default)]
pub struct Machine {
    pub(crate) heap: Heap,
    pub(crate) repairs: Repairs,
    pub(crate) library: Vec<Entry>,
    pub(crate) fiber: fiber::Fiber,
    pub(crate) outside: outside::Outside,
    pub(crate) oversights: oversights::Oversights,
    natives: Vec<&'static Native>,
    /// The library's cells, then the script's.
    globals: Vec<Value>,
    /// The name of each of the script's cells.
    pub(crate) global_names: Vec<u32>,
    code: code::Code,
    others: fiber::Others,
    /// Calls left before the host is asked whether to go on.
    fuel: u32,
}

/// Why the machine has stopped.
pub enum Ending {
    Waiting,
    Done(Value),
    Failed(Fault),
}

/// What the outer loop does after a native that has the whole machine.
pub enum Flow {
    Give(Value),
    /// Calls a procedure in the native's place.
    Apply(Value, Vec<Value>),
    /// The fiber has been parked or has ended.
    Switch,
    End(Box<Ending>),
}

impl Machine {
    pub(crate) fn with_library() -> Machine {
        let mut machine = Machine::default();
        for &(_, name, _) in SPECIALS {
            machine.define(name, Entry::Special, Value::UNSET);
        }
        machine.define("null", Entry::Value, Value::NULL);
        for native in natives::all() {
            let value = Value::new(Tag::Native, machine.natives.len() as u32);
            native.names.split(' ').for_each(|name| machine.define(name, Entry::Value, value));
            machine.natives.push(native);
        }
        library::definitions().for_each(|(name, entry)| machine.define(name, entry, Value::UNSET));
        machine.heap.debt = -MIN_ALLOWANCE_BYTES;
        machine
    }

    fn define(&mut self, name: &str, entry: Entry, value: Value) {
        let symbol = self.heap.symbols.intern(name.as_bytes());
        assert!(symbol as usize == self.library.len(), "the library defines {name} twice");
        self.library.push(entry);
        self.globals.push(value);
    }

    pub(crate) fn new_global(&mut self, name: u32) -> u32 {
        self.global_names.push(name);
        self.globals.push(Value::UNSET);
        self.globals.len() as u32 - 1
    }
}
