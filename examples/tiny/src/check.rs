//! The reply to *prepare*: a script's calls and their literal arguments, so that the host can check them before it runs.

use crate::builtins::NAMES;
use crate::syntax::{Form, Kind, parse};
use crate::value::Value;
use tercet_abi::{Literal, MapLiteral, Prepared, Site};

pub fn prepare(source: &str) -> Prepared {
    let mut found = Found::default();
    let faults = parse(source).map(|forms| found.visit_all(&forms)).err().into_iter().collect();
    // A name that the script defines anywhere counts as its own everywhere. Calls through it are checked as they run.
    let Found { mut sites, own } = found;
    sites.retain(|Site { path, .. }| {
        !own.contains(&path[0]) && !NAMES.contains(&path[0].as_str()) && path[0] != "input"
    });
    let names = sites.iter().map(|site| site.path[0].clone()).collect();
    Prepared { code: source.into(), faults, sites, names, ..Prepared::default() }
}

#[derive(Default)]
struct Found {
    sites: Vec<Site>,
    own: Vec<String>,
}

impl Found {
    fn visit_all<'a>(&mut self, forms: impl IntoIterator<Item = &'a Form>) {
        forms.into_iter().for_each(|form| self.visit(form, false));
    }

    fn visit(&mut self, Form { line, kind }: &Form, guarded: bool) {
        let site = |path: &[String], args| Site { path: path.into(), args, named: None, line: *line, guarded };
        match kind {
            Kind::Constant(_) => {}
            Kind::Name(path) => self.sites.push(site(path, None)),
            Kind::Call(callee, args) => {
                match &callee.kind {
                    Kind::Name(path) => self.sites.push(site(path, Some(args.iter().map(literal).collect()))),
                    _ => self.visit(callee, false),
                }
                self.visit_all(args);
            }
            Kind::List(items) => self.visit_all(items),
            Kind::Map(fields) => self.visit_all(fields.iter().map(|(_, value)| value)),
            Kind::Let(name, value) => {
                self.own.push(name.clone());
                self.visit(value, false);
            }
            Kind::Fn(lambda) => {
                self.own.extend_from_slice(&lambda.parameters);
                self.visit_all(&lambda.body);
            }
            Kind::If(parts) => self.visit_all(parts.iter()),
            Kind::While(test, body) => self.visit_all([&**test].into_iter().chain(body)),
            Kind::Try(parts) => {
                self.visit(&parts[0], true);
                self.visit(&parts[1], false);
            }
        }
    }
}

fn literal(form: &Form) -> Literal {
    match &form.kind {
        Kind::Constant(Value::Null) => Literal::Null,
        Kind::Constant(Value::Bool(flag)) => Literal::Bool(*flag),
        Kind::Constant(Value::Int(number)) => Literal::Int(*number),
        Kind::Constant(Value::Float(number)) => Literal::Float(*number),
        Kind::Constant(Value::Text(text)) => Literal::Str(text.to_string()),
        Kind::List(items) => Literal::List(items.iter().map(literal).collect()),
        Kind::Map(fields) => {
            let fields = fields.iter().map(|(key, value)| (key.clone(), literal(value))).collect();
            Literal::Map(MapLiteral { fields, open: false })
        }
        _ => Literal::Unknown,
    }
}
