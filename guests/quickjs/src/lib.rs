//! The JavaScript guest: QuickJS-NG behind the ABI. The host prepares the script, in `packages/runtime-quickjs`.
//!
//! - `run`: boot, start and settle, and the calls in flight
//! - `natives`: the functions that the prelude is given
//! - `library`: the prelude and the other JavaScript in `../library`
//! - `wire`: values to msgpack and back
//! - `value`, `sys`: QuickJS's API, with the additions of `../c/engine.c`
//! - `limits`: the heap, the clock and the hooks of `../c/hooks.h`

mod library;
mod limits;
mod natives;
mod run;
mod sys;
mod value;
mod wire;

tercet_abi::export_guest!(run::QuickJs);

#[unsafe(no_mangle)]
extern "C" fn tercet_line() -> u32 {
    run::current_line()
}
