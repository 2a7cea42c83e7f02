//! The guest's side of the ABI in `docs/abi.md`, for guests written in Rust.
//!
//! - `reader`, `writer`: msgpack as a stream of tokens, with no tree in between
//! - `text`: strings that may hold an unpaired surrogate
//! - `message`: what the host sends
//! - `reply`: steps and the prepared form
//! - `flow`: what a script does with results, for the prepared form
//! - `closest`: near names, for hints
//! - `emit`: messages that leave at once
//! - `host`: the three imports, with stand-ins for native tests
//! - `exports`: the `Guest` trait and the `export_guest!` macro
//! - `heap`: the global allocator, on WebAssembly only

mod closest;
pub mod emit;
pub mod exports;
mod flow;
#[cfg(target_arch = "wasm32")]
mod heap;
pub mod host;
mod message;
mod reader;
mod reply;
mod text;
mod writer;

pub use closest::closest;
pub use exports::Guest;
pub use flow::{Flow, Term};
pub use message::{Message, Off, Outcome, Prepare, Settle, Start};
pub use reader::{Blob, Malformed, Raw, Reader, Token};
pub use reply::{Calls, Fault, Literal, MapLiteral, Prepared, Repair, Site};
pub use text::{Text, push_wtf8};
pub use writer::Writer;

pub const VERSION: i64 = 1;

/// How many lists and maps may enclose one another in a value.
pub const MAX_DEPTH: usize = 128;

const BLOB_EXTENSION: i8 = 0x48;
const UTF16_EXTENSION: i8 = 0x55;
