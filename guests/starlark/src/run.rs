//! One script's fibers: the main one, and the workers of each `parallel`. They take turns, in a fixed order.

use crate::fault::{Raised, fault_of, is_fatal, raise};
use crate::fiber::{self, Fiber};
use crate::interpreter::{self, Evaluator, SCRIPT, heap};
use crate::values::Path;
use crate::{Outcome, Value, library, wire};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use tercet_abi::{Calls, Fault, Raw, Settle, Start, Writer};

/// Past this many fibers, a `parallel` gets no more than it has, and its other items wait their turn.
const MAX_FIBERS: usize = 1024;
/// `parallel` inside `parallel`, which is recursion that no one stack sees.
const MAX_NESTING: usize = 200;

/// Something that a fiber waits for: a batch of calls, or the items of a `parallel`.
#[derive(Default)]
struct Wait {
    results: Vec<Option<Outcome>>,
    /// Calls that are unsettled, or workers that have not ended.
    open: usize,
    /// The items that no worker has taken, with their places.
    items: VecDeque<(usize, Value)>,
    function: Option<Value>,
    line: u32,
}

struct Task {
    fiber: Option<Fiber>,
    /// The task whose items this one works on; none for the script itself.
    parent: Option<usize>,
    nesting: usize,
    wait: Wait,
}

enum Turn {
    Resume(usize),
    /// Adds a worker for this task's items, if some are left by then.
    Hire(usize),
}

#[derive(Default)]
struct Run {
    code: String,
    time: i64,
    tasks: Vec<Task>,
    unused: Vec<usize>,
    current: usize,
    turns: VecDeque<Turn>,
    calls: Calls,
    /// From a call's id to its task and its place in that task's batch.
    unsettled: BTreeMap<u32, (usize, usize)>,
    end: Option<Result<Vec<u8>, Fault>>,
}

thread_local! {
    static RUN: RefCell<Run> = RefCell::default();
    /// These stand apart from `RUN`, which may be borrowed when a limit ends the step.
    static EVALUATOR: Cell<*const Evaluator> = const { Cell::new(std::ptr::null()) };
    static STATEMENT_LINE: Cell<u32> = const { Cell::new(0) };
}

/// Notes the line of the top-level statement that is about to run.
pub fn mark(line: u32) -> Value {
    STATEMENT_LINE.set(line);
    Value::new_none()
}

#[unsafe(no_mangle)]
extern "C" fn tercet_line() -> u32 {
    // SAFETY: no evaluator is ever freed, and the step that borrowed this one is never resumed.
    unsafe { EVALUATOR.get().as_ref() }.and_then(interpreter::current_line).unwrap_or(STATEMENT_LINE.get())
}

/// `action` must not stop the fiber.
fn with<R>(action: impl FnOnce(&mut Run) -> R) -> R {
    RUN.with_borrow_mut(action)
}

impl Run {
    fn add_task(&mut self, parent: Option<usize>) -> usize {
        let id = self.unused.pop().unwrap_or(self.tasks.len());
        let nesting = parent.map_or(0, |parent| self.tasks[parent].nesting + 1);
        let task = Task { fiber: Some(Fiber::new(id)), parent, nesting, wait: Wait::default() };
        if id == self.tasks.len() {
            self.tasks.push(task)
        } else {
            self.tasks[id] = task
        }
        id
    }

    fn next_fiber(&mut self) -> Option<Fiber> {
        while self.end.is_none() {
            self.current = match self.turns.pop_front()? {
                Turn::Resume(id) => id,
                Turn::Hire(parent) => {
                    let is_full = self.tasks.len() - self.unused.len() >= MAX_FIBERS;
                    let wait = &mut self.tasks[parent].wait;
                    if wait.items.is_empty() || (is_full && wait.open > 0) {
                        continue;
                    }
                    wait.open += 1;
                    self.turns.push_front(Turn::Hire(parent));
                    self.add_task(Some(parent))
                }
            };
            return self.tasks[self.current].fiber.take();
        }
        None
    }

    fn close_one(&mut self, id: usize) {
        let wait = &mut self.tasks[id].wait;
        wait.open -= 1;
        if wait.open == 0 {
            self.turns.push_back(Turn::Resume(id));
        }
    }
}

pub fn start(message: &Start<'_>) {
    library::start(message);
    let defined = define_globals(message);
    with(|run| {
        (run.code, run.time) = (message.code.lossy().into_owned(), message.time);
        run.end = defined.err().map(|error| Err(fault_of(&error)));
        let main = run.add_task(None);
        run.turns.push_back(Turn::Resume(main));
    });
}

fn define_globals(message: &Start<'_>) -> Outcome<()> {
    let module = interpreter::module();
    for root in message.roots.iter().filter(|root| interpreter::builtin(root).is_none()) {
        module.set(root, heap().alloc_simple(Path::root(root)));
    }
    for (name, value) in wire::fields(message.globals)? {
        module.set(&name.lossy(), wire::decode(value.bytes())?);
    }
    Ok(())
}

pub fn settle(message: &Settle<'_>) {
    with(|run| {
        run.time = message.time;
        for outcome in &message.outcomes {
            let Some((id, place)) = run.unsettled.remove(&outcome.id) else { continue };
            let wait = &mut run.tasks[id].wait;
            wait.results[place] = Some(answer(outcome.ok, outcome.value, wait.line));
            run.close_one(id);
        }
    });
}

fn answer(ok: bool, value: Raw<'_>, line: u32) -> Outcome {
    if ok { wire::decode(value.bytes()) } else { Err(Raised::from_host(value, line)?.into()) }
}

/// Runs fibers until none can go on, and writes the step.
pub fn step(reply: &mut Writer) {
    while let Some(mut fiber) = with(Run::next_fiber) {
        let stopped = fiber.run();
        with(|run| if stopped { run.tasks[run.current].fiber = Some(fiber) } else { run.unused.push(run.current) });
    }
    with(|run| match &run.end {
        None => run.calls.waiting(reply),
        Some(Ok(value)) => {
            library::warn_of_unseen_failures();
            run.calls.done(value, reply);
        }
        Some(Err(fault)) => run.calls.failed(fault, reply),
    });
}

#[inline(never)]
pub fn fiber_main(id: usize) {
    let evaluator = interpreter::evaluator();
    EVALUATOR.set(evaluator);
    match with(|run| run.tasks[id].parent) {
        None => {
            let code = with(|run| std::mem::take(&mut run.code));
            let ran =
                interpreter::parse(SCRIPT, &code).and_then(|ast| evaluator.eval_module(ast, interpreter::globals()));
            end(ran.and_then(|_| wire::encode(Value::new_none(), 0)).map_err(|error| fault_of(&error)));
        }
        Some(parent) => work(parent, evaluator),
    }
    interpreter::release(evaluator);
}

fn work(parent: usize, evaluator: &mut Evaluator) {
    while let Some((function, (place, item))) = with(|run| {
        let wait = &mut run.tasks[parent].wait;
        wait.function.zip(wait.items.pop_front())
    }) {
        let result = evaluator.eval_function(function, &[item], &[]);
        // An error from before the function began, such as a wrong number of parameters, has no line yet.
        let located = |error: &starlark::Error| Raised::of(error).or_at(|| with(|run| run.tasks[parent].wait.line));
        let result = match result {
            Err(error) if is_fatal(&error) => return end(Err(located(&error).fault)),
            result => result.map_err(|error| located(&error).into()),
        };
        with(|run| {
            let wait = &mut run.tasks[parent].wait;
            if result.is_err() {
                wait.items.clear();
            }
            wait.results[place] = Some(result);
        });
    }
    with(|run| run.close_one(parent));
}

fn end(result: Result<Vec<u8>, Fault>) {
    with(|run| run.end = Some(result));
}

/// Ends the script with `value`, from wherever it is.
pub fn finish(evaluator: &mut Evaluator, value: Value) -> Outcome {
    end(Ok(wire::encode(value, line(evaluator))?));
    fiber::stop(evaluator.call_stack_count());
    unreachable!("no fiber runs after the end")
}

pub fn time() -> i64 {
    with(|run| run.time)
}

/// A worker that is in none of the script's functions is at the line of its `parallel`.
pub fn line(evaluator: &Evaluator) -> u32 {
    interpreter::current_line(evaluator)
        .unwrap_or_else(|| with(|run| run.tasks[run.current].parent.map_or(0, |parent| run.tasks[parent].wait.line)))
}

/// Makes the calls together, and waits for all. Each is the msgpack of its path and both kinds of argument.
pub fn call(evaluator: &mut Evaluator, line: u32, calls: &[Vec<u8>]) -> Outcome<Vec<Value>> {
    with(|run| {
        for (place, call) in calls.iter().enumerate() {
            let Ok(id) = run.calls.push(line, |out| {
                out.raw(call);
                Ok::<(), std::convert::Infallible>(())
            });
            run.unsettled.insert(id, (run.current, place));
        }
    });
    wait(evaluator, calls.len(), Wait { open: calls.len(), line, ..Wait::default() })
}

/// Applies `function` to each item, on as many fibers as it takes to overlap their calls.
pub fn fan_out(evaluator: &mut Evaluator, function: Value, items: Vec<Value>) -> Outcome<Vec<Value>> {
    let (count, line) = (items.len(), line(evaluator));
    if with(|run| run.tasks[run.current].nesting) >= MAX_NESTING {
        return Err(raise("stack_overflow", "parallel is nested too deeply"));
    }
    if count > 0 {
        with(|run| run.turns.push_front(Turn::Hire(run.current)));
    }
    let items = items.into_iter().enumerate().collect();
    wait(evaluator, count, Wait { items, function: Some(function), line, ..Wait::default() })
}

/// Gives the results in order, or the first error in that order.
fn wait(evaluator: &mut Evaluator, count: usize, mut wait: Wait) -> Outcome<Vec<Value>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    wait.results.resize_with(count, || None);
    with(|run| run.tasks[run.current].wait = wait);
    fiber::stop(evaluator.call_stack_count());
    EVALUATOR.set(evaluator);
    with(|run| std::mem::take(&mut run.tasks[run.current].wait)).results.into_iter().flatten().collect()
}
