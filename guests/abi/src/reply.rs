use crate::{Flow, Malformed, Writer};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    pub code: String,
    pub message: String,
    /// From 1; 0 if unknown.
    pub line: u32,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(code: &str, message: impl Into<String>, line: u32) -> Self {
        Fault { code: code.to_owned(), message: message.into(), line, hint: None }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Fault { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.map(2 + usize::from(self.line > 0) + usize::from(self.hint.is_some()));
        out.str("code").str(&self.code).str("message").str(&self.message);
        if self.line > 0 {
            out.str("line").int(self.line.into());
        }
        if let Some(hint) = &self.hint {
            out.str("hint").str(hint);
        }
    }
}

impl From<Malformed> for Fault {
    fn from(Malformed(reason): Malformed) -> Self {
        Fault::new("runtime", format!("the host's message is malformed: {reason}"), 0)
    }
}

/// Numbers a run's calls, and holds those of the step under way. `waiting`, `done` and `failed` end the step.
#[derive(Debug, Default)]
pub struct Calls {
    last_id: u32,
    count: usize,
    batch: Writer,
}

impl Calls {
    /// `write` gives the path, the positional arguments, and the named ones or nil. If it fails, no call is made.
    pub fn push<E>(&mut self, line: u32, write: impl FnOnce(&mut Writer) -> Result<(), E>) -> Result<u32, E> {
        let mark = self.batch.as_bytes().len();
        self.batch.list(5).int(i64::from(self.last_id) + 1);
        write(&mut self.batch).inspect_err(|_| self.batch.truncate(mark))?;
        self.batch.int(line.into());
        self.count += 1;
        self.last_id += 1;
        Ok(self.last_id)
    }

    pub fn waiting(&mut self, reply: &mut Writer) {
        self.step(0, reply).nil();
    }

    /// `value` is msgpack.
    pub fn done(&mut self, value: &[u8], reply: &mut Writer) {
        self.step(1, reply).raw(value);
    }

    pub fn failed(&mut self, fault: &Fault, reply: &mut Writer) {
        fault.write(self.step(2, reply));
    }

    fn step<'w>(&mut self, state: i64, reply: &'w mut Writer) -> &'w mut Writer {
        reply.list(3).int(state).list(std::mem::take(&mut self.count)).raw(self.batch.as_bytes());
        self.batch.truncate(0);
        reply
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub name: &'static str,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Unknown,
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(String),
    List(Vec<Literal>),
    Map(MapLiteral),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapLiteral {
    pub fields: Vec<(String, Literal)>,
    /// It may have other keys.
    pub open: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    pub path: Vec<String>,
    pub args: Option<Vec<Literal>>,
    pub named: Option<MapLiteral>,
    pub line: u32,
    pub guarded: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prepared {
    /// UTF-8, or WTF-8 if the source holds an unpaired surrogate.
    pub code: Vec<u8>,
    pub lines: Option<Vec<u32>>,
    pub faults: Vec<Fault>,
    pub repairs: Vec<Repair>,
    pub sites: Vec<Site>,
    pub names: Vec<String>,
    pub loads: Option<Vec<String>>,
    pub flow: Flow,
}

/// Each level of a literal takes two on the wire, so deeper ones go out as unknown.
const LITERAL_DEPTH: usize = 32;

impl Prepared {
    pub fn write(&self, out: &mut Writer) {
        out.map(7 + usize::from(!self.flow.is_empty())).str("code").wtf8(&self.code);
        optional(out.str("lines"), &self.lines, |out, lines| list(out, lines, |out, &line| _ = out.int(line.into())));
        list(out.str("faults"), &self.faults, |out, fault| fault.write(out));
        list(out.str("repairs"), &self.repairs, |out, repair| {
            out.map(2).str("name").str(repair.name).str("line").int(repair.line.into());
        });
        list(out.str("sites"), &self.sites, |out, site| site.write(out));
        strings(out.str("names"), &self.names);
        optional(out.str("loads"), &self.loads, |out, keys| strings(out, keys));
        if !self.flow.is_empty() {
            self.flow.write(out.str("flow"));
        }
    }
}

impl Site {
    fn write(&self, out: &mut Writer) {
        strings(out.map(5).str("path"), &self.path);
        optional(out.str("args"), &self.args, |out, args| list(out, args, |out, item| item.write(out, 0)));
        optional(out.str("named"), &self.named, |out, named| named.write(out, 0));
        out.str("line").int(self.line.into()).str("guarded").bool(self.guarded);
    }
}

impl Literal {
    fn write(&self, out: &mut Writer, depth: usize) {
        fn value(out: &mut Writer) -> &mut Writer {
            out.map(2).str("kind").str("value").str("value")
        }
        match self {
            Literal::Null => _ = value(out).nil(),
            Literal::Bool(flag) => _ = value(out).bool(*flag),
            Literal::Int(number) => _ = value(out).int(*number),
            Literal::Float(number) => _ = value(out).float(*number),
            Literal::Str(text) => _ = value(out).str(text),
            Literal::List(items) if depth < LITERAL_DEPTH => {
                list(out.map(2).str("kind").str("list").str("items"), items, |out, item| item.write(out, depth + 1));
            }
            Literal::Map(map) if depth < LITERAL_DEPTH => map.write(out, depth),
            _ => _ = out.map(1).str("kind").str("unknown"),
        }
    }
}

impl MapLiteral {
    fn write(&self, out: &mut Writer, depth: usize) {
        out.map(3).str("kind").str("map").str("fields").map(self.fields.len());
        for (key, field) in &self.fields {
            field.write(out.str(key), depth + 1);
        }
        out.str("open").bool(self.open);
    }
}

fn list<T>(out: &mut Writer, items: &[T], write: impl Fn(&mut Writer, &T)) {
    out.list(items.len());
    items.iter().for_each(|item| write(out, item));
}

fn strings(out: &mut Writer, items: &[String]) {
    list(out, items, |out, item| _ = out.str(item));
}

fn optional<T>(out: &mut Writer, item: &Option<T>, write: impl Fn(&mut Writer, &T)) {
    match item {
        Some(item) => write(out, item),
        None => _ = out.nil(),
    }
}
