//! Scopes and identifiers.
//!
//! Macros are hygienic by renaming. Each identifier that a template introduces becomes an alias, which binds like a
//! name of its own, and otherwise means what its original meant where the macro was defined.

use super::reader::{Form, Origins, Reader};
use super::rules::Macro;
use super::sites::Survey;
use super::special::{SPECIALS, Special};
use super::tree::{Local, Node, Variable};
use super::{Result, check_depth, refuse, refuse_with};
use crate::data::Map;
use crate::data::heap::Object;
use crate::data::value::{Tag, Value};
use crate::library::Entry;
use crate::machine::Machine;
use crate::repairs::{Repair, Repairs};
use std::rc::Rc;

pub type Scope = u32;
pub const LIBRARY: Scope = 0;
pub const SCRIPT: Scope = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Local(Local),
    /// A cell of the library, or of the script's top level.
    Global(u32),
    Special(Special),
    Macro(usize),
    /// A symbol with no definition. The host may give it one.
    Free(u32),
}

pub struct Expander<'m> {
    pub machine: &'m mut Machine,
    pub variables: Vec<Variable>,
    pub survey: Survey,
    pub warnings: Vec<tercet_abi::Fault>,
    pub(super) origins: Origins,
    pub(super) macros: Vec<Rc<Macro>>,
    pub(super) depth: usize,
    /// Whether `return` here would leave the script, or a procedure made by `define`.
    pub(super) may_return: bool,
    /// The top-level cell of `main`, until something refers to it.
    pub(super) unused_main: Option<u32>,
    /// The top-level cells that are defined by a `get` with no default.
    pub(super) field_cells: Map<u32, ()>,
    parents: Vec<Scope>,
    bindings: Map<(Scope, Value), Binding>,
    aliases: Vec<(Value, Scope)>,
    free_cells: Map<u32, u32>,
}

impl<'m> Expander<'m> {
    pub fn new(machine: &'m mut Machine, origins: Origins) -> Self {
        Expander {
            machine,
            variables: Vec::new(),
            survey: Survey::default(),
            warnings: Vec::new(),
            origins,
            macros: Vec::new(),
            depth: 0,
            may_return: true,
            unused_main: None,
            field_cells: Map::default(),
            parents: vec![LIBRARY, LIBRARY],
            bindings: Map::default(),
            aliases: Vec::new(),
            free_cells: Map::default(),
        }
    }

    pub(super) fn new_scope(&mut self, parent: Scope) -> Scope {
        self.parents.push(parent);
        self.parents.len() as Scope - 1
    }

    pub(super) fn new_alias(&mut self, original: Value, scope: Scope) -> Value {
        self.aliases.push((original, scope));
        Value::new(Tag::Alias, self.aliases.len() as u32 - 1)
    }

    pub(super) fn bind(&mut self, scope: Scope, identifier: Value, binding: Binding) {
        self.bindings.insert((scope, identifier), binding);
    }

    pub(super) fn bound_in(&self, scope: Scope, identifier: Value) -> Option<Binding> {
        self.bindings.get(&(scope, identifier)).copied()
    }

    pub(super) fn new_variable(&mut self, name: u32) -> Local {
        self.variables.push(Variable { name, boxed: false, defined: true, is_field: false });
        self.variables.len() - 1
    }

    pub(super) fn declare(&mut self, scope: Scope, identifier: Value) -> Local {
        let local = self.new_variable(self.symbol_of(identifier));
        self.bind(scope, identifier, Binding::Local(local));
        local
    }

    pub(super) fn symbol_of(&self, mut identifier: Value) -> u32 {
        while let Some(alias) = identifier.of(Tag::Alias) {
            identifier = self.aliases[alias as usize].0;
        }
        identifier.payload()
    }

    /// The name of a cell that the script uses and does not define.
    pub(super) fn free_symbol(&self, cell: u32) -> Option<u32> {
        let symbol = *self.machine.global_names.get((cell as usize).checked_sub(self.machine.library.len())?)?;
        (self.free_cells.get(&symbol) == Some(&cell)).then_some(symbol)
    }

    /// The names of the script's top level, then the library's.
    pub(super) fn defined_symbols(&self) -> impl Iterator<Item = u32> {
        let own = self.machine.global_names.iter().filter(|symbol| !self.free_cells.contains_key(*symbol));
        own.copied().chain(0..self.machine.library.len() as u32)
    }

    pub(super) fn name_of(&self, identifier: Value) -> String {
        self.machine.heap.symbols.text(self.symbol_of(identifier)).into_owned()
    }

    pub(super) fn resolve(&mut self, mut identifier: Value, mut scope: Scope) -> Result<Binding> {
        loop {
            let mut inner = scope;
            while inner != LIBRARY {
                self.machine.heap.spend(1);
                if let Some(binding) = self.bound_in(inner, identifier) {
                    return Ok(binding);
                }
                inner = self.parents[inner as usize];
            }
            let Some(alias) = identifier.of(Tag::Alias) else { break };
            (identifier, scope) = self.aliases[alias as usize];
        }
        let symbol = identifier.payload();
        if self.machine.heap.symbols.name(symbol).starts_with(b"%") && !self.is_in_library(scope) {
            return Ok(Binding::Free(symbol));
        }
        Ok(match self.machine.library.get(symbol as usize).copied() {
            None => Binding::Free(symbol),
            Some(Entry::Special) => Binding::Special(SPECIALS[symbol as usize].0),
            Some(Entry::Value | Entry::Procedure(_)) => Binding::Global(symbol),
            Some(Entry::Macro(source)) => match self.bound_in(LIBRARY, identifier) {
                Some(binding) => binding,
                None => {
                    let form = self.read_library(source)?;
                    self.define_syntax(form, LIBRARY)?
                }
            },
        })
    }

    fn is_in_library(&self, mut scope: Scope) -> bool {
        while scope > SCRIPT {
            scope = self.parents[scope as usize];
        }
        scope == LIBRARY
    }

    pub(super) fn read_library(&mut self, source: &str) -> Result<Form> {
        let value = Reader::new(&mut self.machine.heap, &mut Repairs::default(), source.as_bytes()).next_datum()?;
        Ok(Form { value: value.unwrap_or(Value::VOID), line: 0 })
    }

    pub(super) fn is_special(&mut self, value: Value, special: Special, scope: Scope) -> Result<bool> {
        Ok(value.is_identifier() && self.resolve(value, scope)? == Binding::Special(special))
    }

    /// The binding of the identifier that starts a list.
    pub(super) fn head(&mut self, form: Form, scope: Scope) -> Result<Option<Binding>> {
        match self.machine.heap.pair(form.value) {
            Some([head, _]) if head.is_identifier() => self.resolve(head, scope).map(Some),
            _ => Ok(None),
        }
    }

    /// The items of a chain of pairs, and what ends it.
    pub(super) fn split(&self, form: Form) -> (Vec<Form>, Value) {
        let (mut items, mut rest) = (Vec::new(), form.value);
        while let Some([value, next]) = self.machine.heap.pair(rest) {
            items.push(Form { value, line: self.origins.line(value).or(self.origins.line(rest)).unwrap_or(form.line) });
            rest = next;
        }
        self.machine.heap.spend(items.len());
        (items, rest)
    }

    pub(super) fn parts(&self, form: Form) -> Option<Vec<Form>> {
        let (items, tail) = self.split(form);
        (tail == Value::EMPTY).then_some(items)
    }

    /// The datum without aliases.
    pub(super) fn datum(&mut self, value: Value, line: u32, depth: usize) -> Result<Value> {
        check_depth(depth, line)?;
        if self.aliases.is_empty() {
            return Ok(value);
        }
        let (items, tail) = match self.machine.heap.object(value) {
            Some(Object::Vector(items)) => (items.to_vec(), None),
            _ if value.is(Tag::Pair) => {
                let (items, tail) = self.split(Form { value, line });
                (items.iter().map(|item| item.value).collect(), Some(tail))
            }
            _ if value.is(Tag::Alias) => return Ok(Value::new(Tag::Symbol, self.symbol_of(value))),
            _ => return Ok(value),
        };
        let items = items.iter().map(|&item| self.datum(item, line, depth + 1)).collect::<Result<Vec<_>>>()?;
        let Some(tail) = tail else { return Ok(self.machine.heap.new_vector(items)) };
        let tail = self.datum(tail, line, depth + 1)?;
        Ok(self.machine.heap.list_onto(&items, tail))
    }

    pub(super) fn show(&mut self, form: Form) -> Result<String> {
        let datum = self.datum(form.value, form.line, 0)?;
        Ok(self.machine.heap.brief(datum))
    }

    /// Runs `inner` one level deeper.
    pub(super) fn nested<T>(&mut self, line: u32, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        check_depth(self.depth, line)?;
        self.machine.heap.spend(8);
        let result = inner(self);
        self.depth -= 1;
        result
    }

    pub(super) fn expand(&mut self, form: Form, scope: Scope) -> Result<Node> {
        self.nested(form.line, |this| match this.head(form, scope)? {
            Some(Binding::Special(special)) => this.special(special, form, scope),
            Some(Binding::Macro(number)) => {
                let form = this.transcribe(number, form, scope)?;
                this.expand(form, scope)
            }
            head if form.value.is(Tag::Pair) => match this.parts(form) {
                Some(parts) => this.call(form, head, &parts, scope),
                None => {
                    refuse_with(form.line, format!("{} is not a call", this.show(form)?), "write (cons a b) for a pair")
                }
            },
            _ if form.value.is_identifier() => this.identifier(form, scope),
            _ => this.datum(form.value, form.line, 0).map(Node::Constant),
        })
    }

    pub(super) fn expand_all(&mut self, forms: &[Form], scope: Scope) -> Result<Vec<Node>> {
        let mut nodes = Vec::with_capacity(forms.len());
        for &form in forms {
            nodes.push(self.expand(form, scope)?);
        }
        Ok(nodes)
    }

    /// A call to a procedure of the library, whatever the script has defined.
    pub(super) fn library_call(&mut self, name: &str, args: Vec<Node>, line: u32) -> Node {
        let cell = self.machine.heap.symbols.intern(name.as_bytes());
        Node::Call { callee: Box::new(Node::Global { cell, line }), args, line, name: Some(cell) }
    }

    fn identifier(&mut self, form: Form, scope: Scope) -> Result<Node> {
        let binding = self.resolve(form.value, scope)?;
        let node = self.reference(binding, form, scope)?;
        match (binding, &node) {
            (Binding::Free(symbol), Node::Global { .. }) => _ = self.open_site(symbol, form.line),
            _ if self.library_name(&node) == b"load" => self.survey.computes_a_key = true,
            _ => {}
        }
        Ok(node)
    }

    pub(super) fn reference(&mut self, binding: Binding, form: Form, scope: Scope) -> Result<Node> {
        let line = form.line;
        match binding {
            Binding::Local(local) => {
                let variable = &mut self.variables[local];
                variable.boxed |= !variable.defined;
                Ok(Node::Local { local, line })
            }
            Binding::Global(cell) => {
                self.unused_main.take_if(|main| *main == cell);
                Ok(Node::Global { cell, line })
            }
            Binding::Free(symbol) => self.free(symbol, form, scope),
            Binding::Special(Special::Attempt) => {
                Ok(Node::Global { cell: self.machine.heap.symbols.intern(b"%attempt"), line })
            }
            Binding::Special(special) => self.misused(special, line),
            Binding::Macro(_) => {
                let name = self.name_of(form.value);
                refuse_with(
                    line,
                    format!("{name} is syntax, not a value"),
                    format!("use it as ({name} …), or choose another name"),
                )
            }
        }
    }

    fn free(&mut self, symbol: u32, form: Form, scope: Scope) -> Result<Node> {
        let (name, line) = (self.name_of(form.value), form.line);
        let literal = match name.as_str() {
            "true" | "True" => Some(Value::TRUE),
            "false" | "False" => Some(Value::FALSE),
            "nil" => Some(Value::EMPTY),
            "None" | "undefined" => Some(Value::NULL),
            _ => None,
        };
        if let Some(value) = literal.filter(|_| self.machine.repairs.make(Repair::JsonLiterals, line)) {
            return Ok(Node::Constant(value));
        }
        if let Some((head, fields)) = name.split_once('.') {
            let value = self.machine.heap.symbol(head.as_bytes());
            let is_data = match self.resolve(value, scope)? {
                Binding::Local(_) => true,
                Binding::Global(cell) => cell as usize >= self.machine.library.len(),
                _ => head == "input",
            };
            if is_data {
                return self.dotted_field(Form { value, line }, fields, scope);
            }
        }
        let machine = &mut *self.machine;
        let cell = *self.free_cells.entry(symbol).or_insert_with(|| machine.new_global(symbol));
        Ok(Node::Global { cell, line })
    }

    fn dotted_field(&mut self, head: Form, fields: &str, scope: Scope) -> Result<Node> {
        if !self.machine.repairs.make(Repair::DottedField, head.line) {
            let name = self.name_of(head.value);
            return refuse_with(
                head.line,
                format!("{name}.{fields} is not defined"),
                format!("write (get {name} \"{fields}\")"),
            );
        }
        let mut node = self.identifier(head, scope)?;
        for (count, field) in fields.split('.').enumerate() {
            check_depth(self.depth + count, head.line)?;
            let key = Node::Constant(self.machine.heap.new_text(field));
            node = self.library_call("get", vec![node, key], head.line);
        }
        Ok(node)
    }

    pub(super) fn misused<T>(&self, special: Special, line: u32) -> Result<T> {
        let (_, name, usage) = SPECIALS[special as usize];
        match special {
            Special::Unquote => {
                refuse_with(line, "a comma means something only inside a quasiquote", format!("write {usage}"))
            }
            Special::Guarded => refuse(line, "this guard has no body"),
            _ => refuse_with(line, format!("{name} is not used as it must be"), format!("write {usage}")),
        }
    }
}
