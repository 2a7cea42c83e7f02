//! Globals that get their value on first use.

use super::Machine;
use super::code::Op;
use crate::data::heap::Object;
use crate::data::problem::{Problem, Result, fail};
use crate::data::value::{Tag, Value};
use crate::hints;
use crate::library::Entry;
use crate::syntax::expander::Expander;
use crate::syntax::reader::Origins;
use crate::syntax::tree::Node;

impl Machine {
    /// Until a script's own definition has run, its name means what it would without one. So
    /// `(define count (count odd? items))` works as it does at a prompt.
    pub(super) fn global(&mut self, cell: u32) -> Result<Value> {
        if self.globals[cell as usize] == Value::UNSET {
            self.globals[cell as usize] = match self.library.get(cell as usize) {
                Some(&Entry::Procedure(source)) => self.load(source)?,
                Some(_) => return fail("the library uses syntax as a value"),
                None => self.outer_meaning(self.global_names[cell as usize - self.library.len()])?,
            };
        }
        Ok(self.globals[cell as usize])
    }

    fn load(&mut self, source: &str) -> Result<Value> {
        let mut expander = Expander::new(self, Origins::default());
        let node = expander.library_definition(source).or_else(|fault| fail(fault.message))?;
        let variables = expander.variables;
        if let Node::Global { cell, .. } = node { self.global(cell) } else { Ok(self.compile(&node, &variables, true)) }
    }

    fn outer_meaning(&mut self, symbol: u32) -> Result<Value> {
        let name = self.heap.symbols.text(symbol).into_owned();
        if matches!(self.library.get(symbol as usize), Some(Entry::Value | Entry::Procedure(_)))
            && !name.starts_with('%')
        {
            return self.global(symbol);
        }
        if let Some(value) =
            self.heap.lookup(self.heap.table(self.outside.globals)?, Value::new(Tag::Symbol, symbol))?
        {
            return Ok(value);
        }
        let segments: Vec<_> = name.split('.').map(String::from).collect();
        if self.outside.roots.contains(&segments[0]) {
            return Ok(self.heap.add(Object::Path(segments)));
        }
        let is_this = |op: &Op| matches!(*op, Op::SetGlobal { cell, .. } if self.global_names[cell as usize - self.library.len()] == symbol);
        self.heap.spend(self.code.ops.len() / 4);
        Err(if self.code.ops.iter().any(is_this) { self.used_early(symbol) } else { self.undefined(&name) })
    }

    fn undefined(&self, name: &str) -> Box<Problem> {
        let hint = hints::for_absent_name(name).map(String::from).or_else(|| {
            self.heap.spend(self.globals.len() * 4);
            let defined = self
                .global_names
                .iter()
                .zip(&self.globals[self.library.len()..])
                .filter(|(_, value)| **value != Value::UNSET);
            let symbols = defined.map(|(&symbol, _)| symbol).chain(0..self.library.len() as u32);
            let mut names = symbols.map(|symbol| self.heap.symbols.name(symbol)).filter(|name| !name.starts_with(b"%"));
            tercet_abi::closest(name.as_bytes(), &mut names)
                .map(|near| format!("did you mean {}?", String::from_utf8_lossy(near)))
        });
        Box::new(Problem::Explained {
            message: format!("{} is not defined", &name[..name.floor_char_boundary(200)]),
            hint,
        })
    }

    pub(super) fn used_early(&self, name: u32) -> Box<Problem> {
        let message = format!("{} is used before its definition has run", self.heap.symbols.text(name));
        Box::new(Problem::Explained { message, hint: Some("move the definition up".into()) })
    }
}
