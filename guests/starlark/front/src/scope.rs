use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Alias, Expr, Operator, Parameter, Stmt};
use std::collections::{BTreeMap, BTreeSet};

pub type Names<'a> = BTreeSet<&'a str>;

/// The names that a block binds, leaving out those of the functions and comprehensions inside it.
pub fn bound_in(body: &[Stmt]) -> Names<'_> {
    let mut binder = Binder(Names::new());
    binder.visit_body(body);
    binder.0
}

pub fn bound_by<'a>(targets: impl IntoIterator<Item = &'a Expr>) -> Names<'a> {
    let mut binder = Binder(Names::new());
    targets.into_iter().for_each(|target| binder.visit_expr(target));
    binder.0
}

pub fn alias_name(alias: &Alias) -> &str {
    let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
    name.split('.').next().unwrap_or(name)
}

struct Binder<'a>(Names<'a>);

impl<'a> Visitor<'a> for Binder<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => _ = self.0.insert(&def.name),
            Stmt::ClassDef(class) => _ = self.0.insert(&class.name),
            Stmt::Import(import) => {
                self.0.extend(import.names.iter().filter(|alias| alias.asname.is_some()).map(alias_name));
            }
            Stmt::ImportFrom(import) => self.0.extend(import.names.iter().map(alias_name)),
            Stmt::AnnAssign(assign) if assign.value.is_none() => {}
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx.is_store() => _ = self.0.insert(&name.id),
            Expr::Tuple(_) | Expr::List(_) | Expr::Starred(_) => visitor::walk_expr(self, expr),
            _ => {}
        }
    }
}

/// What the whole script does with names, whatever their scope. Type hints do not count.
#[derive(Default)]
pub struct Uses<'a> {
    pub read: Names<'a>,
    /// Passed to `attempt` as the function.
    pub attempted: Names<'a>,
    /// Defined with `def`.
    pub functions: Names<'a>,
    /// Assigned a string that is written in the source.
    pub texts: Names<'a>,
    /// How often each name is bound, in any way.
    pub bindings: BTreeMap<&'a str, usize>,
    /// How often each name is read or assigned.
    pub mentions: BTreeMap<&'a str, usize>,
    /// How often each name stands before `+=`.
    pub additions: BTreeMap<&'a str, usize>,
    /// The most functions that enclose a mention of each name.
    pub deepest: BTreeMap<&'a str, usize>,
    depth: usize,
}

impl<'a> Uses<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut uses = Uses::default();
        uses.visit_body(body);
        uses
    }

    pub fn is_bound_once(&self, name: &str) -> bool {
        self.bindings.get(name) == Some(&1)
    }

    fn bind(&mut self, name: &'a str) {
        *self.bindings.entry(name).or_default() += 1;
    }
}

impl<'a> Visitor<'a> for Uses<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        self.bind(&parameter.name);
    }

    fn visit_alias(&mut self, alias: &'a Alias) {
        if alias.name.as_str() != "tools" {
            self.bind(alias_name(alias));
        }
    }

    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        let name_of = |target: &'a Expr| target.as_name_expr().map(|name| name.id.as_str());
        match stmt {
            Stmt::FunctionDef(def) => {
                self.functions.insert(&def.name);
                self.bind(&def.name);
            }
            Stmt::Assign(assign) if matches!(*assign.value, Expr::StringLiteral(_) | Expr::FString(_)) => {
                self.texts.extend(assign.targets.iter().filter_map(name_of));
            }
            Stmt::AugAssign(assign) if assign.op == Operator::Add => {
                name_of(&assign.target).inspect(|name| *self.additions.entry(name).or_default() += 1);
            }
            _ => {}
        }
        let levels = usize::from(stmt.is_function_def_stmt());
        self.depth += levels;
        visitor::walk_stmt(self, stmt);
        self.depth -= levels;
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) => {
                self.read.extend(name.ctx.is_load().then_some(name.id.as_str()));
                if name.ctx.is_store() {
                    self.bind(&name.id);
                }
                *self.mentions.entry(&name.id).or_default() += 1;
                let deepest = self.deepest.entry(&name.id).or_default();
                *deepest = self.depth.max(*deepest);
            }
            Expr::Call(call) if call.func.as_name_expr().is_some_and(|name| name.id == "attempt") => {
                self.attempted.extend(call.arguments.args.first().and_then(Expr::as_name_expr).map(|f| f.id.as_str()));
            }
            _ => {}
        }
        let levels = usize::from(expr.is_lambda_expr());
        self.depth += levels;
        visitor::walk_expr(self, expr);
        self.depth -= levels;
    }
}
