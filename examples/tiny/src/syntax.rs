//! From text to forms.

use crate::value::Value;
use std::{iter::Peekable, rc::Rc, str::Chars};
use tercet_abi::{Fault, MAX_DEPTH};

pub struct Form {
    pub line: u32,
    pub kind: Kind,
}

pub enum Kind {
    Constant(Value),
    /// `user.name` has two parts.
    Name(Vec<String>),
    List(Vec<Form>),
    Map(Vec<(String, Form)>),
    Call(Box<Form>, Vec<Form>),
    Let(String, Box<Form>),
    Fn(Rc<Lambda>),
    If(Box<[Form; 3]>),
    While(Box<Form>, Vec<Form>),
    /// What may fail, and the function that gets its error.
    Try(Box<[Form; 2]>),
}

pub struct Lambda {
    pub parameters: Vec<String>,
    pub body: Vec<Form>,
}

pub fn parse(source: &str) -> Result<Vec<Form>, Fault> {
    let forms = Parser { rest: source.chars().peekable(), line: 1, depth: 0 }.forms(None)?;
    // Prose must not parse: a syntax fault is what makes the host look for a fenced script in it.
    match forms.iter().rev().skip(1).rfind(|form| matches!(form.kind, Kind::Name(_))) {
        Some(idle) => mistake(idle.line, "a name by itself does nothing here; a call needs round brackets"),
        None => Ok(forms),
    }
}

fn mistake<T>(line: u32, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::new("syntax", message, line))
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    line: u32,
    depth: usize,
}

impl Parser<'_> {
    /// The forms up to `close`, or up to the end of the text.
    fn forms(&mut self, close: Option<char>) -> Result<Vec<Form>, Fault> {
        let (opened, mut forms) = (self.line, Vec::new());
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return mistake(opened, "brackets nest too deeply");
        }
        loop {
            let line = self.line;
            let kind = match self.rest.next() {
                next if next == close => break,
                None => return mistake(opened, "a bracket on this line is never closed"),
                Some(';') => {
                    while self.rest.next_if(|&next| next != '\n').is_some() {}
                    continue;
                }
                Some(space) if space.is_whitespace() || space == ',' => {
                    self.line += u32::from(space == '\n');
                    continue;
                }
                Some(stray @ (')' | ']' | '}')) => return mistake(line, format!("{stray} closes nothing")),
                Some('(') => compound(self.forms(Some(')'))?, line)?,
                Some('[') => Kind::List(self.forms(Some(']'))?),
                Some('{') => map(self.forms(Some('}'))?, line)?,
                Some('"') => Kind::Constant(self.string()?.as_str().into()),
                Some(first) => self.word(first)?,
            };
            forms.push(Form { line, kind });
        }
        self.depth -= 1;
        Ok(forms)
    }

    fn string(&mut self) -> Result<String, Fault> {
        let mut text = String::new();
        loop {
            let next = match self.rest.next() {
                Some('"') => return Ok(text),
                Some('\\') => self.escape(),
                other => other.filter(|&next| next != '\n'),
            };
            let Some(next) = next else { return mistake(self.line, "a string is not closed, or has a bad escape") };
            text.push(next);
        }
    }

    fn escape(&mut self) -> Option<char> {
        match self.rest.next()? {
            'u' => char::from_u32(u32::from_str_radix(&self.rest.by_ref().take(4).collect::<String>(), 16).ok()?),
            letter => "\"\\/\u{8}\u{c}\n\r\t".chars().nth("\"\\/bfnrt".find(letter)?),
        }
    }

    fn word(&mut self, first: char) -> Result<Kind, Fault> {
        let mut word = String::from(first);
        while let Some(next) = self.rest.next_if(|&next| !next.is_whitespace() && !"()[]{}\";,".contains(next)) {
            word.push(next);
        }
        let is_number = word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
        let value = match word.as_str() {
            "null" => Some(Value::Null),
            "true" | "false" => Some(Value::Bool(word == "true")),
            _ if !is_number => return Ok(Kind::Name(word.split('.').map(String::from).collect())),
            _ if word.contains(['.', 'e']) => word.parse().ok().map(Value::Float),
            _ => word.parse().ok().map(Value::Int),
        };
        value.map_or_else(|| mistake(self.line, format!("{word} is not a 64-bit number")), |v| Ok(Kind::Constant(v)))
    }
}

fn plain_name(form: &Form) -> Option<String> {
    match &form.kind {
        Kind::Name(parts) if parts.len() == 1 => Some(parts[0].clone()),
        _ => None,
    }
}

fn map(forms: Vec<Form>, line: u32) -> Result<Kind, Fault> {
    let (mut forms, mut fields) = (forms.into_iter(), Vec::new());
    while let Some(key) = forms.next() {
        let key =
            if let Kind::Constant(Value::Text(text)) = &key.kind { Some(text.to_string()) } else { plain_name(&key) };
        match (key, forms.next()) {
            (Some(key), Some(value)) if fields.iter().all(|(other, _)| *other != key) => fields.push((key, value)),
            _ => return mistake(line, "write a map as {key value \"other key\" value}, with each key once"),
        }
    }
    Ok(Kind::Map(fields))
}

/// What stands in round brackets: a special form, or a call.
fn compound(mut forms: Vec<Form>, line: u32) -> Result<Kind, Fault> {
    if forms.is_empty() {
        return mistake(line, "() calls nothing; the empty list is []");
    }
    let head = forms.remove(0);
    let (kind, usage) = match plain_name(&head).as_deref() {
        Some("let") => {
            let parts = <[Form; 2]>::try_from(forms).ok();
            (parts.and_then(|[name, value]| Some(Kind::Let(plain_name(&name)?, value.into()))), "(let name value)")
        }
        Some("fn") => (lambda(forms), "(fn [parameters] body...)"),
        Some("if") => (forms.try_into().ok().map(Kind::If), "(if test then else)"),
        Some("try") => (forms.try_into().ok().map(Kind::Try), "(try form (fn [error] ...))"),
        Some("while") => {
            ((!forms.is_empty()).then(|| Kind::While(forms.remove(0).into(), forms)), "(while test body...)")
        }
        // Stubs are made of these. They describe a tool, and do nothing.
        Some("declare") => return Ok(Kind::Constant(Value::Null)),
        _ => return Ok(Kind::Call(head.into(), forms)),
    };
    kind.map_or_else(|| mistake(line, format!("write it as {usage}")), Ok)
}

fn lambda(mut forms: Vec<Form>) -> Option<Kind> {
    let Kind::List(names) = &forms.first()?.kind else { return None };
    let parameters = names.iter().map(plain_name).collect::<Option<_>>()?;
    Some(Kind::Fn(Rc::new(Lambda { parameters, body: forms.split_off(1) })))
}
