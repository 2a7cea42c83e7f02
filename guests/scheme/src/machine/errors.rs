//! Errors, worded for the model that must repair the script.

use super::Machine;
use super::fiber::MAX_FRAMES;
use crate::data::heap::{Error, Object};
use crate::data::problem::{MAX_NESTING, Problem};
use crate::data::value::{Tag, Value};
use tercet_abi::Fault;

impl Machine {
    /// The procedure that the script called, as it spelt it.
    fn culprit(&self) -> Option<String> {
        let name = self.heap.symbols.text(self.code.sites[self.script_site()?].name?);
        (!name.starts_with('%')).then(|| name.into_owned())
    }

    pub(super) fn explain(&self, problem: Problem, name: Option<String>) -> Problem {
        let (message, hint) = match problem {
            Problem::Type { expected, got } => (
                format!("expected {expected}, got {}", self.heap.brief(got)),
                self.type_hint(expected, got, name.as_deref()),
            ),
            Problem::Other(message) => (message, None),
            Problem::Explained { .. } | Problem::TooDeep => return problem,
        };
        Problem::Explained { message: name.map_or_else(String::new, |name| name + ": ") + &message, hint }
    }

    fn type_hint(&self, expected: &str, got: Value, name: Option<&str>) -> Option<String> {
        let is_text = self.heap.string(got).is_ok();
        let hint = match expected {
            _ if got == Value::FALSE => return self.last_miss(),
            _ if name == Some("length") && is_text => "use string-length for a string",
            _ if got == Value::VOID => "for-each, display, set!, and an if with no else give no value",
            _ if self.heap.table(got).is_ok() => {
                return Some(format!("read a field with (get table \"key\"); {}", self.keys_of(got)));
            }
            _ if self.heap.error(got).is_ok() => "read an error's text with (error-object-message error)",
            _ if matches!(self.heap.object(got), Some(Object::Path(_))) => "call the tool, in parentheses of its own",
            "a number" if is_text && name == Some("=") => "compare strings with equal?",
            "a number" if is_text && matches!(name, Some("<" | ">" | "<=" | ">=")) => {
                "order strings with string<?, or use string->number"
            }
            "a number" if is_text => "use (string->number text), or string-append to join strings",
            "a string" if !is_text => "make text of any value with (format \"~a\" value)",
            "a table" if is_text => "this is text; if it holds JSON, use (string->json text)",
            "a table" if got.is(Tag::Pair) => "this is a list; take one item with car, or each with map",
            "a pair" if got == Value::EMPTY => "the list is empty; test it with null? first",
            _ => return None,
        };
        Some(hint.into())
    }

    pub(super) fn error_of(&mut self, problem: Problem) -> Value {
        let Problem::Explained { message, hint } = self.explain(problem, self.culprit()) else { return Value::VOID };
        let message = self.heap.new_text(&message);
        self.new_error(message, Value::EMPTY, message, hint)
    }

    /// `whole` is the message with its irritants.
    pub(crate) fn new_error(&mut self, message: Value, irritants: Value, whole: Value, hint: Option<String>) -> Value {
        let mut fields = vec![("code", self.heap.new_text("runtime")), ("message", whole)];
        fields.extend(hint.map(|hint| ("hint", self.heap.new_text(&hint))));
        let fields = self.heap.new_fields(&fields);
        self.heap.add(Object::Error(Box::new(Error { message, irritants, fields, line: 0 })))
    }

    pub(crate) fn fault_of(&self, raised: Value) -> Fault {
        let Ok(error) = self.heap.error(raised) else {
            return Fault::new(
                "runtime",
                format!("the script raised {}", self.heap.brief_within(raised, 1000)),
                self.line(),
            );
        };
        let field = |name| self.heap.field_text(error.fields, name);
        let code = field("code").unwrap_or_else(|| "tool_error".into());
        Fault { code, message: field("message").unwrap_or_default(), line: error.line, hint: field("hint") }
    }

    pub(crate) fn result_fault(&self, problem: Problem) -> Fault {
        match self.explain(problem, None) {
            Problem::Explained { message, hint } => {
                Fault { hint, ..Fault::new("runtime", message, self.oversights.last_line) }
            }
            _ => self.overflow_fault(),
        }
    }

    pub(super) fn overflow_fault(&self) -> Fault {
        let message = format!("the stack is full: calls may nest {MAX_FRAMES} deep, and data {MAX_NESTING} deep");
        Fault::new("stack_overflow", message, self.line())
            .with_hint("check that the recursion ends, or make the call a tail call")
    }

    pub(super) fn not_callable(&self, callee: Value) -> Box<Problem> {
        let site = self.code.sites[self.fiber.pc as usize - 1];
        let name = site.name.filter(|_| site.line > 0).map(|name| self.heap.symbols.text(name));
        let (shown, hint) = (
            self.heap.brief(callee),
            match self.heap.table(callee) {
                _ if site.line == 0 => "check the order of the arguments: the procedure usually comes first",
                Ok(_) => "read a field with (get table \"key\")",
                _ if callee.is(Tag::Keyword) => {
                    "keywords go straight after the tool's name, with no parentheses of their own; read a field with get"
                }
                _ if name.is_some() => "drop the parentheses around it, or rename it if it hides a procedure",
                _ => "parentheses make a call: write (list a b) for a list, and (begin a b) for several steps",
            },
        );
        let message = match (name, site.line == 0) {
            (Some(name), _) => format!("{name} is {shown}, not a procedure"),
            (None, true) => format!(
                "{}expected a procedure, got {shown}",
                self.culprit().map_or_else(String::new, |name| name + ": ")
            ),
            (None, false) => format!("{shown} is not a procedure"),
        };
        Box::new(Problem::Explained { message, hint: Some(hint.into()) })
    }

    pub(super) fn wrong_count(
        &self,
        name: Option<&str>,
        least: usize,
        most: Option<usize>,
        given: usize,
    ) -> Box<Problem> {
        let wanted = match most {
            None => format!("at least {least}"),
            Some(most) if most == least => least.to_string(),
            Some(most) => format!("{least} to {most}"),
        };
        let name = match name.filter(|name| !name.starts_with('%')) {
            Some(name) => name.into(),
            None if self.code.sites[self.fiber.pc as usize - 1].line > 0 => "the procedure".into(),
            None => self.culprit().map_or("the procedure".into(), |name| format!("the procedure given to {name}")),
        };
        let plural = if most.unwrap_or(least) == 1 { "" } else { "s" };
        Box::new(Problem::Explained {
            message: format!("{name} takes {wanted} argument{plural}, and got {given}"),
            hint: None,
        })
    }
}
