//! What the script does with results. Variables are told apart by name alone, whatever their scope.

use crate::printer::Printer;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{BoolOp, Comprehension, Expr, ExprCall, Operator, Parameter, Stmt, UnaryOp};
use tercet_abi::{Flow, Term};

/// Builtins that give some of the items of their last argument.
const KEEP_ITEMS: [&str; 5] = ["list", "tuple", "sorted", "reversed", "filter"];
const PICK_ITEM: [&str; 3] = ["min", "max", "next"];

/// How the expression that is being visited is used.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Value,
    Test,
    /// Another field stands in for it, as in `reply.get("items") or reply.get("rows")`.
    Alternative,
}

pub struct Walker<'p, 'a> {
    printer: &'p Printer<'a>,
    flow: Flow,
    place: Place,
    /// The variable that stands for the result of the function being visited.
    result: Option<String>,
    /// How many loops and functions enclose the node.
    repeats: usize,
}

fn text_of(expr: &Expr) -> Option<&str> {
    Some(expr.as_string_literal_expr()?.value.to_str())
}

fn method_of(call: &ExprCall) -> Option<(&Expr, &str)> {
    call.func.as_attribute_expr().map(|method| (&*method.value, method.attr.as_str()))
}

fn is_default(expr: &Expr) -> bool {
    expr.is_literal_expr() || expr.is_list_expr() || expr.is_dict_expr()
}

impl<'p, 'a> Walker<'p, 'a> {
    pub fn flow_of(printer: &'p Printer<'a>, body: &'a [Stmt]) -> Flow {
        let mut walker = Walker { printer, flow: Flow::default(), place: Place::Value, result: None, repeats: 0 };
        walker.visit_body(body);
        walker.flow
    }

    fn is_variable(&self, name: &str) -> bool {
        self.printer.uses.bindings.contains_key(name)
    }

    fn builtin(&self, function: &'a Expr) -> &'a str {
        function.as_name_expr().map(|name| name.id.as_str()).filter(|name| !self.is_variable(name)).unwrap_or("")
    }

    fn path(&self, expr: &'a Expr) -> Option<Vec<&'a str>> {
        self.printer.path_of(expr).filter(|path| !self.is_variable(path[0]))
    }

    fn term(&self, expr: &'a Expr) -> Term {
        let list = |items: &'a [Expr]| Term::any(items.iter().map(|item| self.term(item).list()));
        match expr {
            Expr::Name(name) if self.is_variable(&name.id) => Term::variable(&name.id),
            Expr::NumberLiteral(_) => Term::number(),
            Expr::NoneLiteral(_) => Term::any([]),
            Expr::Await(inner) => self.term(&inner.value),
            Expr::Attribute(field) => self.term(&field.value).field(self.printer.source.name(&field.attr)),
            Expr::Subscript(item) => match text_of(&item.slice) {
                Some(key) => self.term(&item.value).field(key),
                None if item.slice.is_slice_expr() => self.term(&item.value).item().list(),
                None => self.term(&item.value).item(),
            },
            Expr::If(choice) => Term::any([self.term(&choice.body), self.term(&choice.orelse)]),
            Expr::BoolOp(chain) => Term::any(chain.values.iter().map(|value| self.term(value))),
            Expr::List(items) => list(&items.elts),
            Expr::ListComp(items) => self.term(&items.elt).list(),
            Expr::Generator(items) => self.term(&items.elt).list(),
            Expr::Call(call) => self.result_of(call),
            _ => Term::UNKNOWN,
        }
    }

    fn result_of(&self, call: &'a ExprCall) -> Term {
        match (self.builtin(&call.func), &call.arguments.args[..], method_of(call)) {
            ("len" | "sum", ..) => Term::number(),
            ("parallel" | "map", [function, _], _) => self.returned(function).list(),
            (name, [.., items], _) if KEEP_ITEMS.contains(&name) => self.term(items).item().list(),
            (name, [items], _) if PICK_ITEM.contains(&name) => self.term(items).item(),
            (_, [key, default @ ..], Some((owner, "get"))) if self.path(&call.func).is_none() => {
                let field = text_of(key).map_or(Term::UNKNOWN, |key| self.term(owner).field(key));
                Term::any(default.iter().map(|default| self.term(default)).chain([field]))
            }
            _ => self.returned(&call.func),
        }
    }

    fn returned(&self, function: &'a Expr) -> Term {
        let uses = &self.printer.uses;
        match function {
            Expr::Lambda(lambda) => self.term(&lambda.body),
            Expr::Name(name) if uses.functions.contains(name.id.as_str()) && uses.is_bound_once(&name.id) => {
                Term::variable(&format!("{}()", name.id))
            }
            _ => self.path(function).map_or(Term::UNKNOWN, |path| Term::call(&path)),
        }
    }

    fn bind(&mut self, target: &'a Expr, value: &Term) {
        match target {
            Expr::Name(name) => self.flow.set(&name.id, value),
            _ => self.visit_expr(target),
        }
    }

    fn bind_items(&mut self, target: &'a Expr, items: &'a Expr) {
        let counted = items.as_call_expr().filter(|call| self.builtin(&call.func) == "enumerate");
        match (target.as_tuple_expr().map(|pair| &pair.elts[..]), counted.and_then(|call| call.arguments.args.first()))
        {
            (Some([index, item]), Some(items)) => {
                self.bind(index, &Term::number());
                self.bind(item, &self.term(items).item());
            }
            _ => self.bind(target, &self.term(items).item()),
        }
        self.visit_expr(items);
    }

    fn visit_at(&mut self, place: Place, expr: &'a Expr) {
        self.place = place;
        self.visit_expr(expr);
    }

    /// Visits a function that is given each of `items`.
    fn callback(&mut self, function: &'a Expr, items: &'a Expr) {
        let lambda = function.as_lambda_expr();
        match lambda.and_then(|lambda| lambda.parameters.as_ref()).filter(|all| all.len() == 1 && all.args.len() == 1) {
            Some(parameters) => self.flow.set(&parameters.args[0].parameter.name, &self.term(items).item()),
            None => return self.visit_expr(function),
        }
        self.repeats += 1;
        lambda.inspect(|lambda| self.visit_expr(&lambda.body));
        self.repeats -= 1;
    }

    /// A script that asks what a value is may be ready for anything.
    fn forget(&mut self, expr: &'a Expr) {
        expr.as_name_expr().inspect(|name| self.flow.set(&name.id, &Term::UNKNOWN));
    }

    fn call(&mut self, call: &'a ExprCall, place: Place) {
        let (args, line) = (&call.arguments.args[..], self.printer.line_of(call));
        let (name, path) = (self.builtin(&call.func), self.path(&call.func));
        let called =
            path.clone().or_else(|| args.first().filter(|_| name == "attempt").and_then(|tool| self.path(tool)));
        if let Some(path) = &called {
            if self.repeats > 0 {
                self.flow.repeat(path);
            }
            for keyword in &call.arguments.keywords {
                keyword.arg.as_ref().inspect(|name| self.flow.pass(path, name, &self.term(&keyword.value), line));
            }
        }
        let mut rest_place = Place::Value;
        match (name, args, method_of(call).filter(|_| path.is_none())) {
            ("isinstance" | "type" | "hasattr", [value, ..], _) => self.forget(value),
            ("sum", [items, ..], _) => self.flow.math("+", &self.term(items).item(), &Term::number(), line),
            ("parallel" | "map" | "filter", [function, items], _) => {
                self.path(function).inspect(|path| self.flow.repeat(path));
                self.callback(function, items);
                return self.visit_expr(items);
            }
            (_, [key, default @ ..], Some((owner, "get"))) => {
                if !default.iter().all(is_default) {
                    rest_place = Place::Alternative;
                } else if let Some(key) = text_of(key).filter(|_| place != Place::Alternative) {
                    self.flow.read(&self.term(owner), key, true, line);
                }
            }
            (_, [.., added], Some((Expr::Name(list), method @ ("append" | "insert" | "extend")))) => {
                let added = self.term(added);
                self.flow.set(&list.id, &if method == "extend" { added } else { added.list() });
            }
            (_, _, Some((owner, "update" | "setdefault"))) => self.flow.write_field(&self.term(owner), None),
            _ => {}
        }
        // A method is no field.
        self.visit_expr(method_of(call).map_or(&call.func, |(owner, _)| owner));
        args.iter().for_each(|argument| self.visit_at(rest_place, argument));
        let ordered = method_of(call).map(|(owner, _)| owner).or(args.first());
        for keyword in &call.arguments.keywords {
            match ordered.filter(|_| path.is_none() && keyword.arg.as_ref().is_some_and(|name| name == "key")) {
                Some(items) => self.callback(&keyword.value, items),
                None => self.visit_expr(&keyword.value),
            }
        }
    }

    fn access(&mut self, expr: &'a Expr, owner: &'a Expr, key: Option<&str>, is_store: bool, place: Place) {
        let (of, line) = (self.term(owner), self.printer.line_of(expr));
        match key {
            None if is_store => {
                self.forget(owner);
                self.flow.write_field(&of, None);
            }
            _ if is_store => self.flow.write_field(&of, key),
            Some(key) if place != Place::Alternative => self.flow.read(&of, key, place == Place::Test, line),
            _ => {}
        }
    }

    fn compute(&mut self, operator: Operator, left: &Term, right: &'a Expr) {
        if matches!(operator, Operator::Add | Operator::Sub | Operator::Mult | Operator::Div) {
            self.flow.math(operator.as_str(), left, &self.term(right), self.printer.line_of(right));
        }
    }
}

impl<'a> Visitor<'a> for Walker<'_, 'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        self.flow.set(&parameter.name, &Term::UNKNOWN);
    }

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        self.bind_items(&clause.target, &clause.iter);
        clause.ifs.iter().for_each(|test| self.visit_at(Place::Test, test));
    }

    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Assign(assign) => {
                let value = match &*assign.value {
                    Expr::BinOp(sum)
                        if sum.op == Operator::Add && (sum.left.is_list_expr() || sum.right.is_list_expr()) =>
                    {
                        Term::any([self.term(&sum.left), self.term(&sum.right)])
                    }
                    value => self.term(value),
                };
                if assign.value.as_call_expr().is_some_and(|call| self.builtin(&call.func) == "store") {
                    self.flow.store_result(self.printer.line_of(stmt));
                }
                assign.targets.iter().for_each(|target| self.bind(target, &value));
                self.visit_expr(&assign.value);
            }
            Stmt::AugAssign(assign) if assign.target.is_name_expr() && assign.op == Operator::Add => {
                // Either lists are joined, or this is a total, whatever else the variable is given.
                self.compute(assign.op, &Term::number(), &assign.value);
                self.bind(&assign.target, &self.term(&assign.value).item().list());
                self.visit_expr(&assign.value);
            }
            Stmt::For(each) => {
                self.bind_items(&each.target, &each.iter);
                self.repeats += 1;
                self.visit_body(&each.body);
                self.repeats -= 1;
            }
            Stmt::FunctionDef(def) => {
                let outer = self.result.replace(format!("{}()", def.name));
                self.repeats += 1;
                visitor::walk_stmt(self, stmt);
                (self.result, self.repeats) = (outer, self.repeats - 1);
            }
            Stmt::Return(leave) => {
                if let Some((result, value)) = self.result.as_ref().zip(leave.value.as_deref()) {
                    self.flow.set(result, &self.term(value));
                }
                visitor::walk_stmt(self, stmt);
            }
            Stmt::TypeAlias(_) => {}
            _ => {
                self.place = if stmt.is_if_stmt() { Place::Test } else { Place::Value };
                visitor::walk_stmt(self, stmt);
            }
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        let place = std::mem::replace(&mut self.place, Place::Value);
        let mut repeats = 0;
        match expr {
            Expr::Name(name) if name.ctx.is_store() => self.flow.set(&name.id, &Term::UNKNOWN),
            Expr::Call(call) => return self.call(call, place),
            Expr::Attribute(field) => {
                self.access(
                    expr,
                    &field.value,
                    Some(self.printer.source.name(&field.attr)),
                    field.ctx.is_store(),
                    place,
                );
            }
            Expr::Subscript(item) => {
                if item.slice.as_number_literal_expr().and_then(|index| index.value.as_int()).is_some_and(|at| *at == 0)
                {
                    self.flow.read_first_item(&self.term(&item.value), self.printer.line_of(expr));
                }
                self.access(expr, &item.value, text_of(&item.slice), item.ctx.is_store(), place);
            }
            Expr::BinOp(binary) => self.compute(binary.op, &self.term(&binary.left), &binary.right),
            Expr::Compare(compare) if compare.left.is_string_literal_expr() => self.forget(&compare.comparators[0]),
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => self.place = Place::Test,
            Expr::BoolOp(chain) => {
                let is_choice = chain.op == BoolOp::Or && !chain.values.last().is_some_and(is_default);
                let place = if is_choice { Place::Alternative } else { Place::Test };
                return chain.values.iter().for_each(|value| self.visit_at(place, value));
            }
            Expr::Lambda(_) | Expr::ListComp(_) | Expr::Generator(_) | Expr::DictComp(_) | Expr::SetComp(_) => {
                repeats = 1
            }
            _ => {}
        }
        self.repeats += repeats;
        visitor::walk_expr(self, expr);
        self.repeats -= repeats;
    }
}
