//! What a script does with results, read from its expanded tree.

use super::expander::Expander;
use super::tree::{Lambda, Local, Node};
use crate::data::value::{Tag, Value};
use crate::hints::for_absent_name;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use tercet_abi::{Fault, Flow, Term, closest};

/// Procedures that take a procedure and a list, and call one on the items of the other.
const WALKERS: &str = "map parallel-map filter-map append-map for-each parallel-for-each filter remove find any every \
                       count argmax argmin sort-by";
const SETTERS: &str = "hash-set! hash-table-set! table-set! hashtable-set! dict-set! hash-update! hash-table-update! \
                       hash-table-update!/default hashtable-update! hash-ref!";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// How an expression is used.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Value,
    Test,
    /// Another field stands in for it, as in `(or (get reply "items") (get reply "rows"))`.
    Alternative,
}

struct Walker<'e, 'm> {
    expander: &'e Expander<'m>,
    flow: Flow,
    /// The parameters of each variable that is defined as a procedure.
    parameters: BTreeMap<String, &'e [Local]>,
    mentioned: BTreeSet<String>,
    /// How many procedures enclose the node, and how many of those or of branches.
    procedures: usize,
    branches: usize,
}

pub fn flow_of<'e>(expander: &'e Expander<'_>, script: &'e Node) -> Flow {
    let (parameters, mentioned) = Default::default();
    let mut walker = Walker { expander, flow: Flow::default(), parameters, mentioned, procedures: 0, branches: 0 };
    if let Node::Lambda(thunk) = script {
        walker.walk(&thunk.body, Place::Value);
    }
    walker.flow
}

fn variable_of(node: &Node) -> Option<String> {
    match node {
        Node::Local { local, .. } => Some(local.to_string()),
        Node::Global { cell, .. } => Some(format!("g{cell}")),
        _ => None,
    }
}

impl<'e> Walker<'e, '_> {
    fn text(&self, node: &Node) -> Option<&'e str> {
        let Node::Constant(value) = node else { return None };
        std::str::from_utf8(self.expander.machine.heap.name(*value)?).ok()
    }

    /// The name, if only the host can define it. The script cannot get past one that no branch or procedure holds.
    fn free_name(&mut self, node: &Node) -> Option<Cow<'e, str>> {
        let &Node::Global { cell, line } = node else { return None };
        let machine = &*self.expander.machine;
        let name = machine.heap.symbols.text(self.expander.free_symbol(cell)?);
        let root = name.split('.').next().unwrap_or_default();
        if self.branches == 0 && root != "tools" && self.mentioned.insert(format!("free {root}")) {
            let hint = for_absent_name(&name).map(String::from).or_else(|| {
                machine.heap.spend(machine.library.len() * 4);
                let mut known = self.expander.defined_symbols().map(|symbol| machine.heap.symbols.name(symbol));
                let near = closest(name.as_bytes(), &mut known.by_ref().filter(|known| !known.starts_with(b"%")))?;
                Some(format!("did you mean {}?", String::from_utf8_lossy(near)))
            });
            let message = format!("{} is not defined", &name[..name.floor_char_boundary(200)]);
            self.flow.name(root, &Fault { hint, ..Fault::new("runtime", message, line) });
        }
        Some(name)
    }

    fn branch(&mut self, node: &'e Node, place: Place) -> Term {
        self.branches += 1;
        let term = self.walk(node, place);
        self.branches -= 1;
        term
    }

    fn walk(&mut self, node: &'e Node, place: Place) -> Term {
        self.expander.machine.heap.spend(1);
        match node {
            Node::Constant(value) if value.is(Tag::Small) || value.as_float().is_some() => Term::number(),
            Node::Constant(Value::FALSE | Value::EMPTY | Value::VOID | Value::UNSET) => Term::any([]),
            Node::Constant(_) => Term::UNKNOWN,
            Node::Local { .. } | Node::Global { .. } => {
                let name = variable_of(node).unwrap_or_default();
                self.free_name(node);
                // A procedure that is passed on may be given anything.
                self.give(&name, &[]);
                Term::variable(&name)
            }
            Node::SetLocal(local, value) => self.bind(local.to_string(), value),
            Node::SetGlobal(cell, value) => self.bind(format!("g{cell}"), value),
            Node::Cond(clauses, otherwise) => {
                let is_choice = clauses.len() > 1 || !matches!(**otherwise, Node::Constant(_));
                let (mut options, mut last_place) = (Vec::new(), place);
                for (index, (test, result)) in clauses.iter().enumerate() {
                    let tried = if result.is_none() && is_choice { Place::Alternative } else { Place::Test };
                    let tested = if index == 0 { self.walk(test, tried) } else { self.branch(test, tried) };
                    last_place = if result.is_none() { tried } else { place };
                    options.push(result.as_ref().map_or(tested, |result| self.branch(result, place)));
                }
                options.push(self.branch(otherwise, last_place));
                Term::any(options)
            }
            Node::And(nodes) => nodes.iter().fold(Term::UNKNOWN, |_, node| self.branch(node, Place::Test)),
            Node::Sequence(nodes) => nodes.iter().fold(Term::UNKNOWN, |_, node| self.walk(node, Place::Value)),
            Node::Let(bindings, body) => {
                bindings.iter().for_each(|(local, value)| _ = self.bind(local.to_string(), value));
                self.walk(body, place)
            }
            Node::Lambda(lambda) => {
                self.procedure(lambda, &[]);
                Term::UNKNOWN
            }
            Node::Return(value) => {
                self.walk(value, Place::Value);
                // What follows may never run.
                self.branches += 1;
                Term::UNKNOWN
            }
            Node::Call { callee, args, line, .. } => self.call(callee, args, *line, place),
        }
    }

    fn bind(&mut self, name: String, value: &'e Node) -> Term {
        let term = match value {
            Node::Lambda(lambda) if !self.mentioned.contains(&name) && !self.parameters.contains_key(&name) => {
                self.parameters.insert(name.clone(), &lambda.required);
                lambda.own.inspect(|own| _ = self.parameters.insert(own.to_string(), &lambda.required));
                // Its calls give its parameters their values.
                self.procedure(lambda, &vec![Term::any([]); lambda.required.len()]);
                Term::UNKNOWN
            }
            Node::Call { callee, line, .. } if self.expander.library_name(callee) == b"store" => {
                self.flow.store_result(*line);
                self.walk(value, Place::Value)
            }
            // The variable may be tested for `#f`.
            _ => self.walk(value, Place::Test),
        };
        self.flow.set(&name, &term);
        Term::UNKNOWN
    }

    fn set_all(&mut self, parameters: &[Local], given: &[Term]) {
        for (index, local) in parameters.iter().enumerate() {
            self.flow.set(&local.to_string(), given.get(index).unwrap_or(&Term::UNKNOWN));
        }
    }

    fn give(&mut self, procedure: &str, given: &[Term]) {
        self.mentioned.insert(procedure.to_owned());
        self.set_all(self.parameters.get(procedure).copied().unwrap_or_default(), given);
    }

    /// Gives what its body gives.
    fn procedure(&mut self, lambda: &'e Lambda, given: &[Term]) -> Term {
        self.set_all(&lambda.required, given);
        self.set_all(&lambda.optional.iter().map(|(local, _)| *local).chain(lambda.rest).collect::<Vec<_>>(), &[]);
        self.procedures += 1;
        let result = self.branch(&lambda.body, Place::Value);
        self.procedures -= 1;
        result
    }

    fn apply(&mut self, callee: &'e Node, given: &[Term]) -> Term {
        match (callee, variable_of(callee)) {
            (Node::Lambda(lambda), _) => return self.procedure(lambda, given),
            (_, Some(name)) => self.give(&name, given),
            _ => _ = self.walk(callee, Place::Value),
        }
        self.free_name(callee).map_or(Term::UNKNOWN, |name| Term::call(&name.split('.').collect::<Vec<_>>()))
    }

    fn call(&mut self, callee: &'e Node, args: &'e [Node], line: u32, place: Place) -> Term {
        let name = std::str::from_utf8(self.expander.library_name(callee)).unwrap_or_default();
        match args {
            [procedure, items] if is_among(WALKERS, name) => {
                let item = self.walk(items, Place::Value).item();
                let result = self.apply(procedure, std::slice::from_ref(&item));
                return match name {
                    "map" | "parallel-map" | "filter-map" => result.list(),
                    "append-map" => result.item().list(),
                    "filter" | "remove" | "sort-by" => item.list(),
                    "find" | "argmax" | "argmin" => item,
                    _ => Term::UNKNOWN,
                };
            }
            [procedure, start, items] if name == "fold" => {
                let start = self.walk(start, Place::Value);
                let total = if start == Term::number() { start } else { Term::UNKNOWN };
                let item = self.walk(items, Place::Value).item();
                return self.apply(procedure, &[item, total]);
            }
            _ => {}
        }
        let is_get = name == "get" && args.len() == 3;
        let inner = match name {
            "not" => Place::Test,
            _ if is_get && !matches!(args[2], Node::Constant(_)) => Place::Alternative,
            _ => Place::Value,
        };
        let path = self.free_name(callee);
        let terms: Vec<_> = args.iter().map(|arg| self.walk(arg, inner)).collect();
        if let Some(path) = path {
            let path: Vec<_> = path.split('.').collect();
            if self.procedures > 0 {
                self.flow.repeat(&path);
            }
            for (key, value) in args.iter().zip(terms.iter().skip(1)) {
                if let Some(key) = self.text(key).filter(|_| matches!(key, Node::Constant(key) if key.is(Tag::Keyword)))
                {
                    self.flow.pass(&path, key, value, line);
                }
            }
        }
        let key = args.get(1).and_then(|key| self.text(key));
        match (name, &terms[..]) {
            ("get", [table, _, default @ ..]) => {
                let Some(key) = key else { return Term::UNKNOWN };
                if place != Place::Alternative && inner != Place::Alternative {
                    self.flow.read(table, key, place == Place::Test || is_get, line);
                }
                return Term::any(default.iter().cloned().chain([table.field(key)]));
            }
            ("car" | "first", [items]) => {
                self.flow.read_first_item(items, line);
                return items.item();
            }
            ("cadr" | "second" | "last" | "list-ref", [items, ..]) => return items.item(),
            ("cdr" | "rest" | "%next" | "%sequence" | "in-list", [items]) => return items.clone(),
            ("reverse" | "take" | "drop" | "sort", [items, ..]) => return items.item().list(),
            ("cons", [item, items]) => return Term::any([item.list(), items.clone()]),
            ("append", _) => return Term::any(terms),
            ("length", _) => return Term::number(),
            ("+" | "-" | "*" | "/", [left, right]) => self.flow.math(name, left, right, line),
            ("apply", [_, items]) if self.expander.library_name(&args[0]) == b"+" => {
                self.flow.math("+", &items.item(), &Term::number(), line);
            }
            // A script that asks what a value is may be ready for anything.
            ("table?" | "hash?" | "hash-table?" | "list?" | "string?" | "hash-has-key?", [_, ..]) => {
                variable_of(&args[0]).inspect(|name| self.flow.set(name, &Term::UNKNOWN));
            }
            ("exit", _) => self.branches += 1,
            (_, [table, ..]) if is_among(SETTERS, name) => self.flow.write_field(table, key),
            _ => {}
        }
        self.apply(callee, &terms)
    }
}
