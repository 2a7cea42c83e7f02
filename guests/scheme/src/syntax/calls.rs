//! Calls, and what only looks like one.

use super::expander::{Binding, Expander, Scope};
use super::reader::Form;
use super::tree::Node;
use super::{Result, refuse_with};
use crate::data::value::Tag;
use crate::repairs::Repair;

impl Expander<'_> {
    pub(super) fn call(&mut self, form: Form, head: Option<Binding>, parts: &[Form], scope: Scope) -> Result<Node> {
        let (first, line) = (parts[0], form.line);
        let callee = match head {
            Some(Binding::Free(_)) if let Some(node) = self.foreign_form(parts, scope)? => return Ok(node),
            Some(binding) => self.reference(binding, first, scope)?,
            None => self.expand(first, scope)?,
        };
        let is_host = matches!((head, &callee), (Some(Binding::Free(_)), Node::Global { .. }));
        if self.origins.is_square(form.value) && !is_host && self.library_name(&callee).is_empty() {
            let mut items = vec![callee];
            items.extend(self.expand_all(&parts[1..], scope)?);
            let name = if matches!(items[0], Node::Constant(_) | Node::Call { .. }) { "list" } else { "%list-or-call" };
            return Ok(self.library_call(name, items, line));
        }
        let unwrapped = if is_host { self.unwrap_keywords(&parts[1..]) } else { None };
        let site = match (head, &callee) {
            (Some(Binding::Free(symbol)), Node::Global { .. }) => self.open_site(symbol, line),
            _ => None,
        };
        let mut args = self.expand_all(unwrapped.as_deref().unwrap_or(&parts[1..]), scope)?;
        self.note_call(site, &callee, &args);
        if let Some(name) = self.null_test(&callee, &mut args) {
            return Ok(self.library_call(name, args, line));
        }
        let callee = self.affix_test(&callee, &args, line).unwrap_or(callee);
        Ok(Node::Call { callee: Box::new(callee), args, line, name: head.map(|_| self.symbol_of(first.value)) })
    }

    /// The arguments of `(tool (:a 1) (:b 2))`, without the inner parentheses.
    fn unwrap_keywords(&mut self, args: &[Form]) -> Option<Vec<Form>> {
        let mut inner = Vec::new();
        for &arg in args {
            inner.extend(
                self.parts(arg).filter(|parts| parts.first().is_some_and(|first| first.value.is(Tag::Keyword)))?,
            );
        }
        self.machine.repairs.make(Repair::WrappedKeywords, args.first()?.line).then_some(inner)
    }

    /// True of a `get` with no default, and of a variable that is bound to one.
    pub(super) fn is_field(&self, node: &Node) -> bool {
        match node {
            Node::Call { callee, args, .. } => args.len() == 2 && self.library_name(callee) == b"get",
            Node::Local { local, .. } => self.variables[*local].is_field,
            Node::Global { cell, .. } => self.field_cells.contains_key(cell),
            _ => false,
        }
    }

    /// `get` gives `#f` for null, so a test of its value for null could never hold. Gives a test that can.
    fn null_test(&self, callee: &Node, args: &mut Vec<Node>) -> Option<&'static str> {
        let is_null = |node: &Node| match *node {
            Node::Constant(value) => value.is(Tag::Symbol) && self.machine.heap.name(value) == Some(b"null"),
            _ => self.library_name(node) == b"null",
        };
        match (self.library_name(callee), &args[..]) {
            (b"null?" | b"empty?", [field]) if self.is_field(field) => Some("%empty-field?"),
            (b"json-null?", [field]) if self.is_field(field) => Some("%null-field?"),
            (b"eq?" | b"eqv?" | b"equal?", [a, b])
                if self.is_field(a) && is_null(b) || is_null(a) && self.is_field(b) =>
            {
                args.retain(|arg| !is_null(arg));
                Some("%null-field?")
            }
            _ => None,
        }
    }

    /// SRFI 13 puts a prefix or suffix first, and Racket puts it second. A lone literal in second place is the affix.
    fn affix_test(&mut self, callee: &Node, args: &[Node], line: u32) -> Option<Node> {
        let name: &[u8] = match (self.library_name(callee), args) {
            (_, [Node::Constant(_), _]) => return None,
            (b"string-prefix?", [_, Node::Constant(_)]) => b"string-starts-with?",
            (b"string-suffix?", [_, Node::Constant(_)]) => b"string-ends-with?",
            _ => return None,
        };
        self.machine
            .repairs
            .make(Repair::AffixOrder, line)
            .then(|| Node::Global { cell: self.machine.heap.symbols.intern(name), line })
    }

    /// Refuses a step such as `tools.mail.send` with no parentheses around it, which would do nothing.
    pub(super) fn check_is_called(&mut self, form: Form, scope: Scope) -> Result<()> {
        if form.value.is_identifier() && matches!(self.resolve(form.value, scope)?, Binding::Free(_)) {
            let name = self.name_of(form.value);
            if name.contains('.') {
                let hint = format!("the name goes inside the parentheses: ({name}), with any arguments after it");
                return refuse_with(form.line, format!("{name} is named, but not called"), hint);
            }
        }
        Ok(())
    }

    /// Handles a form of another language or dialect, whose name has no definition here.
    fn foreign_form(&mut self, parts: &[Form], scope: Scope) -> Result<Option<Node>> {
        let (name, line) = (self.name_of(parts[0].value), parts[0].line);
        match (name.as_str(), &parts[1..]) {
            ("await", [inner]) if self.machine.repairs.make(Repair::Await, line) => {
                self.expand(*inner, scope).map(Some)
            }
            ("await", rest @ [callee, _, ..]) if self.machine.repairs.make(Repair::Await, line) => {
                let head = if callee.value.is_identifier() { Some(self.resolve(callee.value, scope)?) } else { None };
                self.nested(line, |this| this.call(*callee, head, rest, scope)).map(Some)
            }
            ("return", rest @ ([] | [_])) if self.may_return && self.machine.repairs.make(Repair::Return, line) => {
                let value = self.expand_all(rest, scope)?.pop().unwrap_or(Node::VOID);
                Ok(Some(Node::Return(Box::new(value))))
            }
            _ => match crate::hints::for_foreign_syntax(&name) {
                Some(hint) => refuse_with(line, format!("this Scheme has no {name} here"), hint),
                None => Ok(None),
            },
        }
    }
}
