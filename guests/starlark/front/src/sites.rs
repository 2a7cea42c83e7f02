use crate::printer::Printer;
use crate::source::is_plain;
use ruff_python_ast::{Expr, ExprCall, Keyword, Number, UnaryOp};
use ruff_text_size::Ranged;
use tercet_abi::{Literal, MapLiteral, Site};

/// Free names that are never the root of a host path.
const NOT_ROOTS: [&str; 6] = ["input", "load", "true", "false", "null", "__name__"];

impl<'a> Printer<'a> {
    pub fn note_name(&mut self, name: &str) -> &mut Self {
        if !self.noted.contains_key(name) {
            self.noted.insert(name.to_owned(), self.lines.last().copied().unwrap_or(0));
            self.found.names.push(name.to_owned());
        }
        self
    }

    /// Notes that a variable which is bound nowhere else stands for a path under `tools`.
    pub fn alias(&mut self, name: &'a str, path: Option<Vec<&'a str>>) {
        if let Some(path) = path.filter(|path| path[0] == "tools" && self.uses.is_bound_once(name)) {
            self.aliases.insert(name, path);
        }
    }

    /// A free name or an alias, followed by literal fields.
    pub fn path_of(&self, mut expr: &'a Expr) -> Option<Vec<&'a str>> {
        let mut path = Vec::new();
        loop {
            match expr {
                Expr::Attribute(field) => {
                    path.push(self.source.name(&field.attr));
                    expr = &field.value;
                }
                Expr::Subscript(item) => {
                    path.push(item.slice.as_string_literal_expr()?.value.to_str());
                    expr = &item.value;
                }
                _ => break,
            }
        }
        match expr.as_name_expr().filter(|name| self.is_bound(&name.id)).and_then(|name| self.aliases.get(&*name.id)) {
            Some(alias) => path.extend(alias.iter().rev()),
            None => path.push(self.unbound(expr).filter(|root| !(self.is_builtin)(root) && !NOT_ROOTS.contains(root))?),
        }
        path.reverse();
        Some(path)
    }

    /// Prints `expr` if it is a path that is kept or passed on.
    pub fn host_path(&mut self, expr: &'a Expr) -> bool {
        let Some(path) = self.path_of(expr).filter(|path| path.len() > 1) else { return false };
        self.site(expr, &path, None).path(&path);
        true
    }

    /// A statement that only names a tool or one of the script's functions was meant to call it.
    pub fn warn_if_uncalled(&mut self, expr: &'a Expr) {
        let is_function = expr.as_name_expr().is_some_and(|name| self.uses.functions.contains(name.id.as_str()));
        if is_function || self.path_of(expr).is_some_and(|path| path.len() > 1) {
            let source = self.source;
            self.start(expr).put("__never_called(").string(source.slice(expr.range())).put(")");
        }
    }

    /// Prints `call` if it calls a path.
    pub fn host_call(&mut self, call: &'a ExprCall) -> bool {
        let Some(path) = self.path_of(&call.func) else { return false };
        self.site(call, &path, Some((&call.arguments.args, &call.arguments.keywords)));
        self.path(&path).arguments(&call.arguments);
        true
    }

    /// A bare name that is passed as a function may be a tool's.
    pub fn passed_name(&mut self, function: &'a Expr) {
        if let Some(path) = self.path_of(function).filter(|path| path.len() == 1) {
            self.site(function, &path, None);
        }
    }

    pub fn attempt(&mut self, call: &'a ExprCall) -> &mut Self {
        let arguments = &call.arguments;
        let (function, rest) = (&arguments.args[0], &arguments.args[1..]);
        self.guarded = true;
        // No tool gives a function, so `attempt(tools.a.b(id=1))` can only mean that this call is the attempt.
        let calls_host = function.as_call_expr().is_some_and(|inner| self.path_of(&inner.func).is_some());
        if calls_host && arguments.len() == 1 && self.repair("attempt_call", call) {
            return self.put("attempt(lambda: ").expr(function).put(")");
        }
        self.put("attempt");
        match self.path_of(function).filter(|_| !rest.iter().any(Expr::is_starred_expr)) {
            Some(path) => {
                self.site(call, &path, Some((rest, &arguments.keywords))).put("(").path(&path).put(", ");
                self.each(rest, |this, argument| _ = this.expr(argument)).keywords(arguments).put(")")
            }
            None => self.arguments(arguments),
        };
        self.guarded = false;
        self
    }

    fn path(&mut self, path: &[&str]) -> &mut Self {
        self.note_name(path[0]).variable(path[0]);
        for field in &path[1..] {
            let is_word = field.starts_with(|first: char| !first.is_ascii_digit())
                && field.chars().all(|letter| letter == '_' || letter.is_ascii_alphanumeric());
            if is_word && is_plain(field) {
                self.put(".").put(field)
            } else {
                self.put("[").string(field).put("]")
            };
        }
        self
    }

    fn site(&mut self, node: &dyn Ranged, path: &[&str], given: Option<(&'a [Expr], &'a [Keyword])>) -> &mut Self {
        let args = given.and_then(|(args, _)| self.literals(args));
        let named = given.map(|(_, keywords)| keywords).filter(|keywords| !keywords.is_empty()).map(|keywords| {
            let name = |keyword: &'a Keyword| keyword.arg.as_ref().map(|arg| self.source.name(arg));
            self.map_literal(keywords.iter().map(|keyword| (name(keyword), &keyword.value)))
        });
        let (path, line) = (path.iter().map(|&field| field.to_owned()).collect(), self.line_of(node));
        self.found.sites.push(Site { path, args, named, line, guarded: std::mem::take(&mut self.guarded) });
        self
    }

    fn literals(&self, items: &'a [Expr]) -> Option<Vec<Literal>> {
        items.iter().map(|item| (!item.is_starred_expr()).then(|| self.literal_of(item))).collect()
    }

    /// A field with no key is a spread or a computed key, which may replace any field before it.
    fn map_literal(&self, fields: impl Iterator<Item = (Option<&'a str>, &'a Expr)>) -> MapLiteral {
        let mut map = MapLiteral::default();
        for (key, value) in fields {
            match key {
                Some(key) => map.fields.push((key.to_owned(), self.literal_of(value))),
                None => {
                    map.open = true;
                    map.fields.iter_mut().for_each(|(_, earlier)| *earlier = Literal::Unknown);
                }
            }
        }
        map
    }

    fn literal_of(&self, expr: &'a Expr) -> Literal {
        match expr {
            Expr::NoneLiteral(_) => Literal::Null,
            Expr::BooleanLiteral(flag) => Literal::Bool(flag.value),
            Expr::StringLiteral(text) => Literal::Str(text.value.to_str().to_owned()),
            Expr::NumberLiteral(number) => match &number.value {
                Number::Int(whole) => whole.as_i64().map_or(Literal::Unknown, Literal::Int),
                Number::Float(float) => Literal::Float(*float),
                Number::Complex { .. } => Literal::Unknown,
            },
            Expr::UnaryOp(unary) if unary.op == UnaryOp::USub => match self.literal_of(&unary.operand) {
                Literal::Int(whole) => Literal::Int(-whole),
                Literal::Float(float) => Literal::Float(-float),
                _ => Literal::Unknown,
            },
            Expr::List(list) => self.literals(&list.elts).map_or(Literal::Unknown, Literal::List),
            Expr::Tuple(tuple) => self.literals(&tuple.elts).map_or(Literal::Unknown, Literal::List),
            Expr::Dict(dict) => Literal::Map(self.map_literal(dict.items.iter().map(|item| {
                (item.key.as_ref().and_then(Expr::as_string_literal_expr).map(|key| key.value.to_str()), &item.value)
            }))),
            _ => match self.unbound(expr) {
                Some("true") => Literal::Bool(true),
                Some("false") => Literal::Bool(false),
                Some("null") => Literal::Null,
                _ => Literal::Unknown,
            },
        }
    }
}
