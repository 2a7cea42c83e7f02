//! What a script does with results, for the host to check against their schemas. `docs/abi.md` describes each form.

use crate::{Fault, Writer};

/// Where a value comes from, as msgpack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term(Vec<u8>);

/// A longer term counts as unknown, which also keeps it within `MAX_DEPTH`.
const MAX_TERM_BYTES: usize = 300;

impl Term {
    pub const UNKNOWN: Term = Term(Vec::new());

    fn new(tag: &str, parts: usize, write: impl FnOnce(&mut Writer)) -> Term {
        let mut out = Writer::new();
        write(out.list(1 + parts).str(tag));
        if out.as_bytes().len() > MAX_TERM_BYTES { Term::UNKNOWN } else { Term(out.into_bytes()) }
    }

    fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    fn write<'w>(&self, out: &'w mut Writer) -> &'w mut Writer {
        if self.is_known() { out.raw(&self.0) } else { out.nil() }
    }

    fn within(&self, tag: &str) -> Term {
        if self.is_known() { Term::new(tag, 1, |out| _ = self.write(out)) } else { Term::UNKNOWN }
    }

    pub fn number() -> Term {
        Term::new("number", 0, |_| {})
    }

    pub fn variable(name: &str) -> Term {
        Term::new("var", 1, |out| _ = out.str(name))
    }

    pub fn call(path: &[&str]) -> Term {
        Term::new("call", 1, |out| _ = strings(out, path))
    }

    /// With no options, null or an empty list.
    pub fn any(options: impl IntoIterator<Item = Term>) -> Term {
        let options: Vec<_> = options.into_iter().collect();
        if !options.iter().all(Term::is_known) {
            return Term::UNKNOWN;
        }
        Term::new("any", 1, |out| {
            out.list(options.len());
            options.iter().for_each(|option| _ = option.write(out));
        })
    }

    pub fn field(&self, key: &str) -> Term {
        if self.is_known() { Term::new("field", 2, |out| _ = self.write(out).str(key)) } else { Term::UNKNOWN }
    }

    pub fn item(&self) -> Term {
        self.within("item")
    }

    /// A list of such values.
    pub fn list(&self) -> Term {
        self.within("list")
    }
}

fn strings<'w>(out: &'w mut Writer, items: &[&str]) -> &'w mut Writer {
    items.iter().fold(out.list(items.len()), |out, item| out.str(item))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    count: usize,
    facts: Vec<u8>,
}

impl Flow {
    fn add(&mut self, tag: &str, parts: usize, write: impl FnOnce(&mut Writer)) {
        let mut out = Writer::new();
        write(out.list(1 + parts).str(tag));
        self.facts.extend_from_slice(out.as_bytes());
        self.count += 1;
    }

    pub fn set(&mut self, name: &str, value: &Term) {
        self.add("set", 2, |out| _ = value.write(out.str(name)));
    }

    /// `is_test` says that the script is ready for the field's absence.
    pub fn read(&mut self, of: &Term, key: &str, is_test: bool, line: u32) {
        let how = if is_test { "test" } else { "use" };
        if of.is_known() {
            self.add("read", 4, |out| _ = of.write(out).str(key).str(how).int(line.into()));
        }
    }

    pub fn read_first_item(&mut self, of: &Term, line: u32) {
        self.add("read", 4, |out| _ = of.write(out).int(0).str("use").int(line.into()));
    }

    /// A computed key is `None`.
    pub fn write_field(&mut self, of: &Term, key: Option<&str>) {
        self.add("write", 2, |out| {
            match key {
                Some(key) => of.write(out).str(key),
                None => of.write(out).nil(),
            };
        });
    }

    pub fn math(&mut self, operator: &str, left: &Term, right: &Term, line: u32) {
        if left.is_known() || right.is_known() {
            self.add("math", 4, |out| _ = right.write(left.write(out.str(operator))).int(line.into()));
        }
    }

    pub fn pass(&mut self, path: &[&str], name: &str, value: &Term, line: u32) {
        if value.is_known() {
            self.add("pass", 4, |out| _ = value.write(strings(out, path).str(name)).int(line.into()));
        }
    }

    pub fn repeat(&mut self, path: &[&str]) {
        self.add("repeat", 1, |out| _ = strings(out, path));
    }

    /// The script fails with `fault` unless the host defines the name.
    pub fn name(&mut self, name: &str, fault: &Fault) {
        self.add("name", 4, |out| {
            let out = out.str(name).int(fault.line.into()).str(&fault.message);
            match &fault.hint {
                Some(hint) => out.str(hint),
                None => out.nil(),
            };
        });
    }

    /// The script uses what `store` gives.
    pub fn store_result(&mut self, line: u32) {
        self.add("store_result", 1, |out| _ = out.int(line.into()));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(self.count).raw(&self.facts);
    }
}
