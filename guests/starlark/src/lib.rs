//! The Starlark guest: starlark-rust behind the ABI of `docs/abi.md`.
//!
//! - `interpreter`: the globals, the module and its evaluators, all made at boot
//! - `fiber`: stacks that can stop at a host call, and go on after a later message
//! - `run`: one script's fibers, and the calls that they wait for
//! - `wire`: values to msgpack and back
//! - `fault`: errors, as Starlark carries them and as the host reads them
//! - `values`: the types that we add, such as paths and blob handles
//! - `library`: the builtins that need Rust; the others are in `../library/*.star`
//!
//! The crate in `front/` turns what the model wrote into the standard Starlark that runs here.
//!
//! Memory is reclaimed by the host, which restores the snapshot of boot before each run. starlark-rust's collector
//! stays off (it could only run between top-level statements), so a value never moves and may be held as `'static`.

mod fault;
mod fiber;
mod interpreter;
mod library;
mod run;
mod values;
mod wire;

use tercet_abi::{Fault, Guest, Prepare, Prepared, Settle, Start, Text, Writer, export_guest};

type Value = starlark::values::Value<'static>;
type Outcome<T = Value> = starlark::Result<T>;

struct Starlark;

impl Guest for Starlark {
    fn boot() -> Self {
        interpreter::boot();
        Starlark
    }

    fn prepare(&mut self, message: Prepare<'_>) -> Prepared {
        let Text::Utf8(source) = message.source else {
            let wtf8 = message.source.to_wtf8();
            let line = wtf8.utf8_chunks().next().map_or(0, |chunk| chunk.valid().split('\n').count());
            return Prepared {
                faults: vec![Fault::new("syntax", wire::SURROGATE, line as u32)],
                ..Prepared::default()
            };
        };
        let mut prepared = tercet_starlark_front::prepare(
            source,
            &message.off,
            &|name| interpreter::builtin(name).is_some(),
            &fault::undefined,
        );
        if prepared.faults.is_empty()
            && let Err(error) = interpreter::parse(interpreter::SCRIPT, &String::from_utf8_lossy(&prepared.code))
        {
            let Fault { message, line, .. } = fault::fault_of(&error);
            let line = prepared.lines.iter().flatten().nth(line.saturating_sub(1) as usize);
            prepared.faults.push(Fault::new("syntax", message, line.copied().unwrap_or(0)));
        }
        prepared
    }

    fn start(&mut self, message: Start<'_>, reply: &mut Writer) {
        run::start(&message);
        run::step(reply);
    }

    fn settle(&mut self, message: Settle<'_>, reply: &mut Writer) {
        run::settle(&message);
        run::step(reply);
    }
}

export_guest!(Starlark);
