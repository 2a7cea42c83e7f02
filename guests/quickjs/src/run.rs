//! The state of one run, and its two messages. `library/prelude.js` decides how the run ends.

use crate::sys::*;
use crate::value::{Atom, Completion, Thrown, Value, create_context, runtime};
use crate::wire::{NotPlain, Wire};
use crate::{library, limits, natives};
use std::cell::{OnceCell, RefCell, RefMut};
use std::ffi::CStr;
use tercet_abi::{Calls, Fault, Guest, Malformed, Prepare, Prepared, Settle, Start, Writer};

/// The name of the script's file in a stack trace.
const SCRIPT: &CStr = c"script";
/// A run that allocates less than this never collects cycles, and so leaves most of the snapshot's pages as they are.
const FIRST_COLLECTION_BYTES: size_t = 512 << 10;

/// What boot leaves.
pub struct Engine {
    pub wire: Wire,
    script_file: Atom,
    /// The functions that the prelude returns.
    start: Value,
    idle: Value,
    rejected: Value,
    compile_failed: Value,
    plain_arguments: Value,
    tool_error: Value,
}

pub struct PendingCall {
    pub promise: Value,
    pub path: Value,
    pub line: u32,
}

#[derive(Default)]
pub struct Run {
    calls: Calls,
    /// Each call by its id less one, until it is settled or forgotten.
    pub pending: Vec<Option<PendingCall>>,
    pub unsettled: u32,
    /// How many calls were made before the step under way.
    pub earlier_calls: u32,
    /// The promise of the script itself.
    main: Option<Value>,
    /// The result as msgpack, or the fault.
    pub ending: Option<Result<Vec<u8>, Fault>>,
    /// The host's answer to the last question.
    pub answer: Vec<u8>,
}

struct State {
    engine: OnceCell<Engine>,
    run: OnceCell<RefCell<Run>>,
}

// SAFETY: a guest has one thread.
unsafe impl Sync for State {}

static STATE: State = State { engine: OnceCell::new(), run: OnceCell::new() };

pub fn engine() -> &'static Engine {
    STATE.engine.get().expect("the guest has booted")
}

/// No script code may run while this is held.
pub fn run() -> RefMut<'static, Run> {
    STATE.run.get_or_init(RefCell::default).borrow_mut()
}

pub fn current_line() -> u32 {
    tercet_current_line(engine().script_file.0)
}

impl Run {
    pub fn take_pending(&mut self, id: u32) -> Option<PendingCall> {
        let call = self.pending.get_mut(id.checked_sub(1)? as usize)?.take()?;
        self.unsettled -= 1;
        Some(call)
    }

    fn try_call(&mut self, path: &Value, args: &[Value]) -> Result<Value, NotPlain> {
        let given = args.iter().rposition(|arg| !arg.is_undefined()).map_or(0, |last| last + 1);
        let (wire, line) = (&engine().wire, current_line());
        self.calls.push(line, |out| {
            wire.write(path, 0, out)?;
            out.list(given);
            args[..given].iter().try_for_each(|arg| wire.write(arg, 0, out))?;
            out.nil();
            Ok(())
        })?;
        let promise = Value(tercet_new_promise());
        self.pending.push(Some(PendingCall { promise: promise.clone(), path: path.clone(), line }));
        self.unsettled += 1;
        Ok(promise)
    }
}

/// Makes a call to the host, and gives its promise. Only unusual arguments go through the prelude.
pub fn call(path: &Value, args: &[Value]) -> Completion {
    // `items.map(tools.a)` passes three.
    if args.len() != 3
        && let Ok(promise) = run().try_call(path, args)
    {
        return Ok(promise);
    }
    let list = engine().plain_arguments.call(&[path.clone(), Value::list(args.iter().cloned())])?;
    let plain: Vec<Value> = (0..args.len()).map_while(|index| list.field(&index.to_string())).collect();
    let made = run().try_call(path, &plain);
    made.map_err(|NotPlain| Thrown::type_error(c"only data can leave the script"))
}

unsafe extern "C" fn track_rejection(_: *mut JSContext, promise: JSValue, _: JSValue, handled: bool, _: *mut c_void) {
    engine().rejected.call(&[Value::borrowed(promise), handled.into()]).unwrap_or_else(Thrown::take);
}

pub struct QuickJs;

impl Guest for QuickJs {
    fn boot() -> Self {
        create_context();
        let parts = library::load("prelude").and_then(|prelude| prelude.call(&[natives::host_object()]));
        let Ok(parts) = parts else { panic!("the prelude failed") };
        let part = |name| parts.field(name).expect("the prelude gives each part");
        let mut wire = Wire::new();
        wire.blob_prototype = part("blobPrototype");
        STATE.engine.get_or_init(|| Engine {
            wire,
            script_file: Atom::from(SCRIPT.to_str().unwrap_or_default()),
            start: part("start"),
            idle: part("idle"),
            rejected: part("rejected"),
            compile_failed: part("compileFailed"),
            plain_arguments: part("plainArguments"),
            tool_error: part("toolError"),
        });
        // SAFETY: the runtime exists, and the tracker needs no data.
        unsafe {
            JS_SetHostPromiseRejectionTracker(runtime(), Some(track_rejection), std::ptr::null_mut());
            JS_RunGC(runtime());
            JS_SetGCThreshold(runtime(), tercet_heap_size() + FIRST_COLLECTION_BYTES);
        }
        QuickJs
    }

    fn prepare(&mut self, _: Prepare<'_>) -> Prepared {
        let fault = Fault::new("runtime", "JavaScript is prepared on the host's side, by the engine's `prepare`", 0);
        Prepared { faults: vec![fault], ..Prepared::default() }
    }

    fn start(&mut self, message: Start<'_>, reply: &mut Writer) {
        end_step(start(&message), reply);
    }

    fn settle(&mut self, message: Settle<'_>, reply: &mut Writer) {
        end_step(settle(&message), reply);
    }
}

/// An error got out of the prelude.
impl From<Thrown> for Fault {
    fn from(_: Thrown) -> Self {
        Fault::new("runtime", "the script changed a builtin that the sandbox itself needs", 0)
    }
}

/// The generator is xorshift, whose state must not be zero and which needs near seeds set far apart. Recorded runs
/// depend on these numbers.
fn random_state(seed: u32) -> u64 {
    let mixed = (seed ^ seed >> 16).wrapping_mul(0x85eb_ca6b);
    u64::from(seed.wrapping_add(1).wrapping_mul(0x9e37_79b1) | 1) << 32 | u64::from(mixed ^ mixed >> 13)
}

fn start(message: &Start<'_>) -> Result<(), Fault> {
    let Engine { wire, start, compile_failed, .. } = engine();
    limits::set_time(message.time);
    tercet_seed(random_state(message.seed));
    let program = match Value::evaluate(&message.code.to_wtf8(), SCRIPT, JS_EVAL_TYPE_GLOBAL) {
        Ok(program) => program,
        Err(thrown) => return Ok(_ = compile_failed.call(&[thrown.take()])?),
    };
    let roots = Value::list(message.roots.iter().map(|&root| root.into()));
    let (globals, stored) = (wire.decode(message.globals.bytes())?, wire.decode(message.stored.bytes())?);
    let main = start.call(&[program, roots, globals, stored])?;
    run().main = Some(main);
    run_jobs()
}

fn settle(message: &Settle<'_>) -> Result<(), Fault> {
    let Engine { wire, tool_error, .. } = engine();
    limits::set_time(message.time);
    for outcome in &message.outcomes {
        let Some(call) = run().take_pending(outcome.id) else { continue };
        let mut value = wire.decode(outcome.value.bytes())?;
        if !outcome.ok {
            value = tool_error.call(&[value, call.line.into()])?;
        }
        // SAFETY: both values are live.
        unsafe { tercet_settle_promise(call.promise.0, value.0, !outcome.ok) };
    }
    run_jobs()
}

fn run_jobs() -> Result<(), Fault> {
    let mut context = std::ptr::null_mut();
    while run().ending.is_none() {
        // SAFETY: the runtime exists.
        match unsafe { JS_ExecutePendingJob(runtime(), &mut context) } {
            0 => break,
            1 => {}
            // Such as a callback of a `FinalizationRegistry`. Nothing can look at its error.
            _ => _ = Thrown.take(),
        }
    }
    let run = run();
    let main = run.main.as_ref().ok_or(Malformed("no script has started"))?;
    let is_waiting = run.unsettled > 0 && main.promise_state() == JSPromiseStateEnum_JS_PROMISE_PENDING;
    if !is_waiting && run.ending.is_none() {
        drop(run);
        engine().idle.call(&[])?;
    }
    Ok(())
}

/// `exit()` leaves by an exception, so an ending that is already there comes before a failure.
fn end_step(outcome: Result<(), Fault>, reply: &mut Writer) {
    let run = &mut *run();
    run.earlier_calls = run.pending.len() as u32;
    match run.ending.take().or(outcome.err().map(Err)) {
        None => run.calls.waiting(reply),
        Some(Ok(value)) => run.calls.done(&value, reply),
        Some(Err(fault)) => run.calls.failed(&fault, reply),
    }
}
