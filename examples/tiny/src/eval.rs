//! A tree walker made of futures. One that waits for the host is pending, with all its state on the heap.

use crate::builtins::{NAMES, call_builtin};
use crate::syntax::{Form, Kind, Lambda};
use crate::value::Value;
use std::cell::{Cell, RefCell};
use std::{collections::BTreeMap, future::poll_fn, pin::Pin, rc::Rc, task::Poll};
use tercet_abi::{Calls, Fault, host};

/// How many forms may be under way inside one another. They fit in the stack that `Cargo.toml` asks for.
const MAX_NESTING: u32 = 600;
/// About a millisecond of work.
const STEPS_PER_INTERRUPT: u32 = 4096;

pub type Evaluated = Result<Value, Stop>;
pub type Evaluation<'a> = Pin<Box<dyn Future<Output = Evaluated> + 'a>>;

pub enum Stop {
    /// A map with `code` and `message`, which `try` can catch, and its line.
    Error(Value, u32),
    /// A spent limit, which nothing catches.
    StackOverflow(u32),
}

pub fn runtime_error(message: &str) -> Value {
    Value::Map([("code".into(), "runtime".into()), ("message".into(), message.into())].into())
}

impl Stop {
    pub fn runtime(message: &str, line: u32) -> Stop {
        Stop::Error(runtime_error(message), line)
    }

    pub fn into_fault(self) -> Fault {
        match self {
            Stop::StackOverflow(line) => Fault::new("stack_overflow", "calls nest too deeply", line),
            Stop::Error(error, line) => {
                let text = |key| error.field(key).map(|value| value.to_string());
                let (code, message) = (text("code").unwrap_or_default(), text("message").unwrap_or_default());
                Fault { code, message, line, hint: text("hint") }
            }
        }
    }
}

/// What one run shares with the host.
#[derive(Default)]
pub struct Run {
    pub calls: RefCell<Calls>,
    /// By call: its result, or its error.
    pub outcomes: RefCell<BTreeMap<u32, Result<Value, Value>>>,
    pub stored: RefCell<BTreeMap<String, Value>>,
    pub time: Cell<i64>,
    steps: Cell<u32>,
}

#[derive(Default)]
pub struct Scope {
    pub names: RefCell<BTreeMap<String, Value>>,
    parent: Option<Rc<Scope>>,
}

impl Scope {
    fn find(&self, name: &str) -> Option<Value> {
        self.names.borrow().get(name).cloned().or_else(|| match &self.parent {
            Some(parent) => parent.find(name),
            None => NAMES.into_iter().find(|builtin| *builtin == name).map(Value::Builtin),
        })
    }
}

pub struct Closure(Rc<Lambda>, Rc<Scope>);

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Where a form or a call stands.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: u32,
    pub depth: u32,
}

/// A field, or an error that shows the model which keys there are.
pub fn field_of(value: &Value, key: &str) -> Result<Value, String> {
    value.field(key).ok_or_else(|| match value {
        Value::Map(fields) => {
            let keys: Vec<&str> = fields.iter().map(|(key, _)| key.as_str()).collect();
            format!("there is no key {key}; the keys are {}", keys.join(", "))
        }
        _ => format!("only a map has the key {key}"),
    })
}

pub fn is_true(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false))
}

impl Run {
    /// Gives the value of the last form.
    pub async fn block(&self, forms: &[Form], scope: &Rc<Scope>, depth: u32) -> Evaluated {
        Ok(self.each(forms, scope, depth).await?.pop().unwrap_or(Value::Null))
    }

    async fn each(&self, forms: &[Form], scope: &Rc<Scope>, depth: u32) -> Result<Vec<Value>, Stop> {
        let mut values = Vec::with_capacity(forms.len());
        for form in forms {
            values.push(self.eval(form, scope, depth).await?);
        }
        Ok(values)
    }

    fn eval<'a>(&'a self, Form { line, kind }: &'a Form, scope: &'a Rc<Scope>, depth: u32) -> Evaluation<'a> {
        self.steps.set(self.steps.get().wrapping_add(1));
        if self.steps.get().is_multiple_of(STEPS_PER_INTERRUPT) {
            host::interrupt();
        }
        let (line, depth) = (*line, depth + 1);
        Box::pin(async move {
            if depth > MAX_NESTING {
                return Err(Stop::StackOverflow(line));
            }
            let eval = |form| self.eval(form, scope, depth);
            match kind {
                Kind::Constant(value) => Ok(value.clone()),
                Kind::Name(parts) => scope
                    .find(&parts[0])
                    .ok_or_else(|| format!("{} is not defined", parts[0]))
                    .and_then(|root| parts[1..].iter().try_fold(root, |value, key| field_of(&value, key)))
                    .map_err(|message| Stop::runtime(&message, line)),
                Kind::List(items) => Ok(Value::List(self.each(items, scope, depth).await?.into())),
                Kind::Map(fields) => {
                    let mut values = Vec::new();
                    for (key, form) in fields {
                        values.push((key.clone(), eval(form).await?));
                    }
                    Ok(Value::Map(values.into()))
                }
                Kind::Call(callee, args) => {
                    let callee = eval(callee).await?;
                    self.call(&callee, self.each(args, scope, depth).await?, Place { line, depth }).await
                }
                Kind::Let(name, form) => {
                    let value = eval(form).await?;
                    scope.names.borrow_mut().insert(name.clone(), value);
                    Ok(Value::Null)
                }
                Kind::Fn(lambda) => Ok(Value::Closure(Closure(lambda.clone(), scope.clone()).into())),
                Kind::If(parts) => eval(&parts[if is_true(&eval(&parts[0]).await?) { 1 } else { 2 }]).await,
                Kind::While(test, body) => {
                    while is_true(&eval(test).await?) {
                        self.block(body, scope, depth).await?;
                    }
                    Ok(Value::Null)
                }
                Kind::Try(parts) => match eval(&parts[0]).await {
                    Err(Stop::Error(error, _)) => {
                        self.call(&eval(&parts[1]).await?, vec![error], Place { line, depth }).await
                    }
                    other => other,
                },
            }
        })
    }

    pub fn call<'a>(&'a self, callee: &'a Value, args: Vec<Value>, at: Place) -> Evaluation<'a> {
        Box::pin(async move {
            match callee {
                Value::Path(path) => self.call_host(path, &args, at.line).await,
                Value::Builtin(name) => call_builtin(self, name, &args, at).await,
                Value::Closure(closure) if closure.0.parameters.len() == args.len() => {
                    let Closure(lambda, parent) = &**closure;
                    let names = RefCell::new(lambda.parameters.iter().cloned().zip(args).collect());
                    self.block(&lambda.body, &Scope { names, parent: Some(parent.clone()) }.into(), at.depth).await
                }
                _ => Err(Stop::runtime(&format!("{callee} cannot be called with {} arguments", args.len()), at.line)),
            }
        })
    }

    async fn call_host(&self, path: &[String], args: &[Value], line: u32) -> Evaluated {
        let sent = self.calls.borrow_mut().push(line, |out| {
            out.list(path.len());
            path.iter().for_each(|part| _ = out.str(part));
            out.list(args.len());
            args.iter().try_for_each(|value| value.encode().map(|bytes| _ = out.raw(&bytes)))?;
            out.nil();
            Ok(())
        });
        let id = sent.map_err(|message| Stop::runtime(message, line))?;
        let outcome = poll_fn(|_| self.outcomes.borrow_mut().remove(&id).map_or(Poll::Pending, Poll::Ready)).await;
        outcome.map_err(|error| Stop::Error(error, line))
    }
}
