use crate::scope::{Names, Uses};
use crate::source::{Source, is_plain};
use ruff_python_ast::{Expr, Identifier};
use ruff_text_size::Ranged;
use std::collections::BTreeMap;
use std::fmt::Write;
use tercet_abi::{Fault, Off, Prepared, Repair};

/// Walks the tree once, in source order.
pub struct Printer<'a> {
    pub source: &'a Source,
    pub off: &'a Off,
    pub is_builtin: &'a dyn Fn(&str) -> bool,
    pub uses: Uses<'a>,
    /// The module's names first, the innermost block's last.
    pub scopes: Vec<Names<'a>>,
    pub indent: usize,
    /// The next site is the first one under an `attempt`.
    pub guarded: bool,
    /// The strings that a loop in progress builds from parts.
    pub deferred: Names<'a>,
    pub found: Prepared,
    /// What `found.names` holds, each with the line of its first use.
    pub noted: BTreeMap<String, u32>,
    /// The variables that always stand for a host path, as after `crm = tools.crm`.
    pub aliases: BTreeMap<&'a str, Vec<&'a str>>,
    code: String,
    pub lines: Vec<u32>,
    statement_start: usize,
}

impl<'a> Printer<'a> {
    pub fn new(source: &'a Source, off: &'a Off, is_builtin: &'a dyn Fn(&str) -> bool) -> Self {
        Printer {
            source,
            off,
            is_builtin,
            uses: Uses::default(),
            scopes: Vec::new(),
            indent: 0,
            guarded: false,
            deferred: Names::new(),
            found: Prepared { loads: Some(Vec::new()), ..Prepared::default() },
            noted: BTreeMap::new(),
            aliases: BTreeMap::new(),
            code: String::new(),
            lines: Vec::new(),
            statement_start: 0,
        }
    }

    pub fn finish(mut self) -> Prepared {
        self.code.push('\n');
        self.found.faults.sort_by_key(|fault| fault.line);
        Prepared { code: self.code.into_bytes(), lines: Some(self.lines), ..self.found }
    }

    pub fn put(&mut self, text: &str) -> &mut Self {
        self.code.push_str(text);
        self
    }

    pub fn line_of(&self, node: &dyn Ranged) -> u32 {
        self.source.line(node.start())
    }

    /// Starts a statement that stands for `node`.
    pub fn start(&mut self, node: &dyn Ranged) -> &mut Self {
        if !self.lines.is_empty() {
            self.code.push('\n');
        }
        self.lines.push(self.line_of(node));
        self.code.extend(std::iter::repeat_n(' ', self.indent));
        self.statement_start = self.code.len();
        self
    }

    /// Continues on a new line if `node` is on another line than the text before it.
    pub fn follow(&mut self, node: &dyn Ranged) {
        let line = self.line_of(node);
        if self.lines.last() == Some(&line) {
            return;
        }
        if self.code.len() == self.statement_start {
            self.lines.pop();
        } else {
            self.code.push_str("\\\n");
        }
        self.lines.push(line);
    }

    /// Prints a variable's name in a form that Starlark's lexer takes.
    pub fn variable(&mut self, name: &str) -> &mut Self {
        if is_plain(name) {
            return self.put(name);
        }
        self.put("__");
        for letter in name.chars() {
            if letter.is_ascii() {
                self.code.push(letter);
            } else {
                _ = write!(self.code, "u{:x}_", u32::from(letter));
            }
        }
        self
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.code.push('"');
        for letter in text.chars() {
            if matches!(letter, '"' | '\\') || letter.is_ascii_control() {
                _ = write!(self.code, "\\x{:02x}", u32::from(letter));
            } else {
                self.code.push(letter);
            }
        }
        self.put("\"")
    }

    /// Prints a field's or an argument's name as a string.
    pub fn spelt(&mut self, name: &Identifier) -> &mut Self {
        let source = self.source;
        self.string(source.name(name))
    }

    /// Prints each item with a comma after it.
    pub fn each<T>(&mut self, items: impl IntoIterator<Item = T>, print: impl Fn(&mut Self, T)) -> &mut Self {
        for item in items {
            print(self, item);
            self.put(", ");
        }
        self
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.contains(name))
    }

    /// The name that `expr` is, unless the script has given that name a meaning of its own.
    pub fn unbound(&self, expr: &'a Expr) -> Option<&'a str> {
        expr.as_name_expr().map(|name| name.id.as_str()).filter(|name| !self.is_bound(name))
    }

    pub fn refuse(&mut self, node: &dyn Ranged, message: &str, hint: &str) {
        let fault = Fault::new("syntax", message, self.line_of(node)).with_hint(hint);
        if self.found.faults.len() < MAX_FAULTS && !self.found.faults.contains(&fault) {
            self.found.faults.push(fault);
        }
    }

    /// Records a repair, once a line. It gives false if the repair is switched off.
    pub fn repair(&mut self, name: &'static str, node: &dyn Ranged) -> bool {
        let repair = Repair { name, line: self.line_of(node) };
        let allowed = self.off.allows(name);
        if allowed && !self.found.repairs.iter().rev().take(8).any(|earlier| *earlier == repair) {
            self.found.repairs.push(repair);
        }
        allowed
    }

    /// A repair without which the script cannot run.
    pub fn forgive(&mut self, name: &'static str, node: &dyn Ranged, lack: &str, hint: &str) {
        if !self.repair(name, node) {
            self.refuse(node, &format!("Starlark has no {lack}"), hint);
        }
    }
}

/// More than a reader would act on.
pub const MAX_FAULTS: usize = 20;
