//! The guest of Tiny: it answers the ABI's three messages.
//!
//! - `syntax`: the parser
//! - `check`: what the host needs to check a script before it runs
//! - `eval`, `builtins`: the interpreter
//! - `value`: values, and their form on the wire

mod builtins;
mod check;
mod eval;
mod syntax;
mod value;

use eval::{Evaluation, Run, Scope, Stop, runtime_error};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use tercet_abi::{Fault, Guest, Outcome, Prepare, Prepared, Raw, Settle, Start, Writer, export_guest};
use value::Value;

export_guest!(Tiny);

/// Every run starts from a copy of the memory after boot, so nothing here is ever reset.
#[derive(Default)]
struct Tiny {
    run: Rc<Run>,
    script: Option<Evaluation<'static>>,
}

impl Guest for Tiny {
    fn boot() -> Self {
        Tiny::default()
    }

    fn prepare(&mut self, message: Prepare<'_>) -> Prepared {
        check::prepare(&message.source.lossy())
    }

    fn start(&mut self, message: Start<'_>, reply: &mut Writer) {
        match self.load(&message) {
            Ok(()) => self.advance(message.time, reply),
            Err(fault) => self.run.calls.borrow_mut().failed(&fault, reply),
        }
    }

    fn settle(&mut self, message: Settle<'_>, reply: &mut Writer) {
        for Outcome { id, ok, value } in message.outcomes {
            let read = Value::read(&mut value.reader()).map_err(runtime_error);
            self.run.outcomes.borrow_mut().insert(id, if ok { read } else { read.and_then(Err) });
        }
        self.advance(message.time, reply);
    }
}

impl Tiny {
    fn load(&mut self, message: &Start<'_>) -> Result<(), Fault> {
        let forms = syntax::parse(&message.code.lossy())?;
        let (run, scope) = (self.run.clone(), Rc::new(Scope::default()));
        let roots = message.roots.iter().map(|&root| (root.into(), Value::Path([root.into()].into())));
        scope.names.borrow_mut().extend(roots.chain(fields(message.globals)?));
        run.stored.borrow_mut().extend(fields(message.stored)?);
        self.script = Some(Box::pin(async move { run.block(&forms, &scope, 0).await }));
        Ok(())
    }

    /// Runs the script until it ends, or until all of it waits for the host.
    fn advance(&mut self, time: i64, reply: &mut Writer) {
        self.run.time.set(time);
        let script = self.script.as_mut().expect("start comes before settle");
        let state = script.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let mut calls = self.run.calls.borrow_mut();
        match state.map(|ended| ended?.encode().map_err(|message| Stop::runtime(message, 0))) {
            Poll::Pending => calls.waiting(reply),
            Poll::Ready(Ok(value)) => calls.done(&value, reply),
            Poll::Ready(Err(stop)) => calls.failed(&stop.into_fault(), reply),
        }
    }
}

fn fields(map: Raw<'_>) -> Result<Vec<(String, Value)>, Fault> {
    match Value::read(&mut map.reader()).map_err(|message| Fault::new("runtime", message, 0))? {
        Value::Map(fields) => Ok(fields.to_vec()),
        _ => unreachable!("the ABI crate has checked that it is a map"),
    }
}
