//! The outer loop. Between its steps every live value is reachable from the machine, so it may collect.

use super::burst::Stop;
use super::code::{Code, Header, Op, Position};
use super::fiber::{Frame, MAX_FRAMES};
use super::{Ending, Flow, Machine};
use crate::data::heap::Object;
use crate::data::problem::{Problem, Result};
use crate::data::value::{Tag, Value};
use crate::natives::{Action, MANY, Native};
use std::cell::Cell;
use tercet_abi::host;

/// Calls in about a millisecond.
const FUEL: u32 = 20_000;

thread_local! {
    static RUNNING: Cell<*const Machine> = const { Cell::new(std::ptr::null()) };
}

/// The host asks once a limit has ended the step. This must not count as work, which would ask the host in turn.
#[unsafe(no_mangle)]
extern "C" fn tercet_line() -> u32 {
    // SAFETY: the machine never moves, and the step that borrowed it is never resumed.
    let Some(Machine { fiber, code, .. }) = (unsafe { RUNNING.get().as_ref() }) else { return 0 };
    let line_at = |address: usize| code.sites.get(address).map(|site| site.line).filter(|&line| line > 0);
    // A pause at the start of a procedure has no instruction behind it, so the first one ahead stands for it.
    let ahead = (fiber.pc as usize..).take(64).take_while(|&at| at == fiber.pc as usize || !is_entry(code, at));
    let here = (fiber.pc as usize).checked_sub(1).filter(|_| !is_entry(code, fiber.pc as usize));
    let callers = fiber.frames.iter().rev().filter_map(|frame| (frame.pc as usize).checked_sub(1));
    here.into_iter().chain(ahead).chain(callers).chain(fiber.origin).find_map(line_at).unwrap_or(0)
}

fn is_entry(code: &Code, address: usize) -> bool {
    matches!(code.ops.get(address), Some(Op::Enter(_)))
}

impl Machine {
    pub(crate) fn run(&mut self) -> Ending {
        RUNNING.set(self);
        let mut step = self.follow(Flow::Switch, Position::Inner);
        loop {
            match step {
                Ok(None) => {}
                Ok(Some(ending)) => return *ending,
                Err(problem) if matches!(*problem, Problem::TooDeep) => return Ending::Failed(self.overflow_fault()),
                Err(problem) => {
                    let error = self.error_of(*problem);
                    step = self.raise(error).and_then(|flow| self.follow(flow, Position::Inner));
                    continue;
                }
            }
            self.keep_house();
            step = match self.burst() {
                Stop::Pause => Ok(None),
                Stop::Call { count, position } => self.call(count as usize, position).and_then(|flow| match flow {
                    Some(flow) => self.follow(flow, position),
                    None => Ok(None),
                }),
                Stop::Unset { cell } => {
                    self.global(cell).and_then(|value| self.follow(Flow::Give(value), Position::Inner))
                }
                Stop::Early => Err(self.used_early(self.code.sites[self.fiber.pc as usize - 1].name.unwrap_or(0))),
                Stop::Failed(problem) => Err(problem),
                Stop::Exit => {
                    let flow = self.end_fiber(Ok(self.fiber.stack[0]));
                    self.follow(flow, Position::Inner)
                }
            };
        }
    }

    fn follow(&mut self, mut flow: Flow, mut position: Position) -> Result<Option<Box<Ending>>> {
        loop {
            self.heap.spend(4);
            let next = match flow {
                Flow::Give(value) => {
                    self.fiber.stack[self.fiber.top] = value;
                    None
                }
                Flow::Apply(callee, args) => {
                    let top = self.fiber.top;
                    self.heap.spend(args.len() / 8);
                    self.fiber.make_room(top + 1 + args.len())?;
                    self.fiber.stack[top] = callee;
                    self.fiber.stack[top + 1..][..args.len()].copy_from_slice(&args);
                    self.call(args.len(), position)?
                }
                Flow::Switch => {
                    position = Position::Inner;
                    self.switch()?
                }
                Flow::End(ending) => return Ok(Some(ending)),
            };
            let Some(next) = next else { return Ok(None) };
            flow = next;
        }
    }

    pub(super) fn raise(&mut self, error: Value) -> Result<Flow> {
        let cell = self.heap.symbols.intern(b"raise");
        Ok(Flow::Apply(self.global(cell)?, vec![error]))
    }

    /// Calls what is in the top slot. Gives nothing if that is a closure, which the inner loop then runs.
    fn call(&mut self, count: usize, position: Position) -> Result<Option<Flow>> {
        let callee = self.fiber.stack[self.fiber.top];
        if let Some(&Object::Closure { entry, .. }) = self.heap.object(callee)
            && let Op::Enter(header) = self.code.ops[entry as usize]
        {
            return self.enter(entry, header, count, position).map(|()| None);
        }
        let given = &self.fiber.stack[self.fiber.top + 1..][..count];
        let (mut few, many);
        let args = if count <= 4 {
            few = [Value::VOID; 4];
            few.iter_mut().zip(given).for_each(|(to, from)| *to = *from);
            &few[..count]
        } else {
            many = given.to_vec();
            &many[..]
        };
        let flow = match (callee.of(Tag::Native), self.heap.object(callee)) {
            (Some(number), _) => self.call_native(self.natives[number as usize], args),
            (_, Some(Object::Path(_))) => self.call_host(callee, args),
            (_, Some(Object::Continuation(_))) => self.resume(callee, args.first().copied().unwrap_or(Value::VOID)),
            _ => Err(self.not_callable(callee)),
        };
        flow.map(Some)
    }

    fn call_native(&mut self, native: &Native, args: &[Value]) -> Result<Flow> {
        if !native.accepts(args.len()) {
            let most = (native.most != MANY).then_some(native.most.into());
            return Err(self.wrong_count(Some(native.name()), native.least.into(), most, args.len()));
        }
        let flow = match native.action {
            Action::Pure(action) => action(&mut self.heap, args).map(Flow::Give),
            Action::Effect(action) => action(self, args).map(Flow::Give),
            Action::Control(action) => action(self, args),
        };
        // A native that the script handed to `map` or the like takes the blame itself.
        let was_passed = native.is_pure() && !native.name().starts_with('%');
        flow.map_err(
            |problem| if was_passed { Box::new(self.explain(*problem, Some(native.name().into()))) } else { problem },
        )
    }

    fn enter(&mut self, entry: u32, header: Header, count: usize, position: Position) -> Result<()> {
        let (required, named) =
            (usize::from(header.required), usize::from(header.required) + usize::from(header.optional));
        if count < required || count > named && !header.rest {
            let name = self.code.sites[entry as usize].name.map(|name| self.heap.symbols.text(name));
            return Err(self.wrong_count(name.as_deref(), required, (!header.rest).then_some(named), count));
        }
        let fiber = &mut self.fiber;
        let start = fiber.top;
        if fiber.frames.len() >= MAX_FRAMES {
            return Err(Box::new(Problem::TooDeep));
        }
        fiber.make_room(start + header.size as usize)?;
        (count..named).for_each(|missing| fiber.stack[start + 1 + missing] = Value::UNSET);
        if header.rest {
            fiber.stack[start + 1 + named] =
                self.heap.list(&fiber.stack[start + 1 + named..][..count.saturating_sub(named)]);
        }
        let last = named + usize::from(header.rest);
        if position.replaces_frame(header) {
            fiber.stack.copy_within(start..=start + last, fiber.base as usize);
        } else {
            fiber.frames.push(Frame { pc: fiber.pc, base: fiber.base });
            fiber.base = start as u32;
        }
        (fiber.pc, fiber.top) = (entry + 1, fiber.base as usize + last);
        Ok(())
    }

    fn keep_house(&mut self) {
        self.fuel = self.fuel.saturating_sub(1);
        if self.fuel == 0 {
            self.fuel = FUEL;
            self.outside.age_output();
            host::interrupt();
        }
        if self.heap.debt > 0 {
            let mut roots = [&self.globals[..], &self.code.constants, &[self.outside.globals]].concat();
            self.fiber.trace(&mut roots);
            self.others.trace(&mut roots);
            self.oversights.trace(&mut roots);
            self.heap.collect(roots);
            self.outside.age_output();
            host::interrupt();
        }
    }
}
