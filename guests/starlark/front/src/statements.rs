use crate::printer::Printer;
use crate::scope::bound_in;
use ruff_python_ast::{
    Expr, Identifier, Operator, Parameter, ParameterWithDefault, Parameters, Stmt, StmtAugAssign, StmtFunctionDef,
};
use ruff_text_size::Ranged;

const WHILE: &str = "loop a bounded number of times: for _ in range(1000): ... and leave with break";
const RAISE: &str = "stop with fail(\"message\")";
const TRY: &str = "put the call in a lambda and give that to attempt, which gives a dict: if its \"ok\" is true, use its \
                   \"value\", else its \"error\"";

impl<'a> Printer<'a> {
    /// `is_last` says that the script ends with this statement, so that an expression there is its result.
    pub fn statement(&mut self, stmt: &'a Stmt, is_last: bool) {
        match stmt {
            Stmt::Expr(inner) if is_last => self.result(stmt, &inner.value),
            Stmt::Expr(inner) => {
                self.start(stmt).expr(&inner.value);
                self.warn_if_uncalled(&inner.value);
            }
            Stmt::Pass(_) => _ = self.start(stmt).put("pass"),
            Stmt::Break(_) => _ = self.start(stmt).put("break"),
            Stmt::Continue(_) => _ = self.start(stmt).put("continue"),
            Stmt::FunctionDef(def) => self.function(def),
            Stmt::Return(inner) => self.leave(stmt, inner.value.as_deref()),
            Stmt::Assign(assign) => self.assign(stmt, &assign.targets, &assign.value),
            Stmt::AugAssign(assign) if self.defer(assign) => {}
            Stmt::AugAssign(assign) => self.update(assign),
            Stmt::AnnAssign(assign) => {
                self.hint(stmt);
                let is_alias = assign.annotation.as_name_expr().is_some_and(|name| name.id == "TypeAlias");
                match assign.value.as_deref().filter(|_| !is_alias) {
                    Some(value) => self.assign(stmt, std::slice::from_ref(&assign.target), value),
                    None => _ = self.start(stmt).put("pass"),
                }
            }
            Stmt::TypeAlias(_) => _ = self.hint(stmt).start(stmt).put("pass"),
            Stmt::If(branch) => {
                self.start(stmt).put("if ").expr(&branch.test).block(&branch.body, is_last);
                for clause in &branch.elif_else_clauses {
                    match &clause.test {
                        Some(test) => self.start(clause).put("elif ").expr(test),
                        None => self.start(clause).put("else"),
                    }
                    .block(&clause.body, is_last);
                }
            }
            Stmt::For(each) => self.for_loop(stmt, each),
            Stmt::Assert(assert) => {
                self.start(stmt).put("if not (").expr(&assert.test).put("): __fail(");
                match &assert.msg {
                    Some(message) => self.expr(message),
                    None => self.string(&format!("assertion failed: {}", self.source.slice(assert.test.range()))),
                }
                .put(")");
            }
            Stmt::Delete(delete) => delete.targets.iter().for_each(|target| self.delete(target)),
            Stmt::Import(import) => self.import(import),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Global(global) => self.outer(stmt, "global", &global.names),
            Stmt::Nonlocal(nonlocal) => self.outer(stmt, "nonlocal", &nonlocal.names),
            Stmt::While(inner) => self.lacks(stmt, "while", WHILE, &inner.body),
            Stmt::Try(inner) => self.lacks(stmt, "try", &self.attempt_in_place_of(&inner.body), &[]),
            Stmt::With(inner) => {
                self.lacks(stmt, "with", "nothing needs closing; files are reached through tools", &inner.body);
            }
            Stmt::ClassDef(_) => {
                self.lacks(stmt, "class", "keep data in dicts, and write plain functions with def", &[])
            }
            Stmt::Raise(raise) => self.raise(stmt, raise.exc.as_deref()),
            Stmt::Match(_) => self.lacks(stmt, "match", "write if, elif and else", &[]),
            Stmt::IpyEscapeCommand(_) => self.lacks(stmt, "%", "leave the line out", &[]),
        }
    }

    /// Shows the script's own call, as a model copies a made-up one.
    fn attempt_in_place_of(&self, body: &'a [Stmt]) -> String {
        let value = match body.first() {
            Some(Stmt::Assign(assign)) => Some(&assign.value),
            Some(Stmt::Expr(inner)) => Some(&inner.value),
            Some(Stmt::Return(inner)) => inner.value.as_ref(),
            _ => None,
        };
        match value
            .map(|value| self.source.slice(value.range()))
            .filter(|text| text.len() < 200 && !text.contains('\n'))
        {
            Some(text) => {
                format!("r = attempt(lambda: {text}) gives a dict: if r[\"ok\"], use r[\"value\"], else r[\"error\"]")
            }
            None => TRY.to_owned(),
        }
    }

    /// The body is still read, so that its faults come at the same time.
    fn lacks(&mut self, stmt: &'a Stmt, keyword: &str, hint: &str, body: &'a [Stmt]) {
        self.refuse(stmt, &format!("Starlark has no `{keyword}`"), hint);
        self.start(stmt).block(body, false);
    }

    pub fn block(&mut self, body: &'a [Stmt], is_last: bool) {
        self.put(":").indent += 1;
        for (index, stmt) in body.iter().enumerate() {
            self.statement(stmt, is_last && index + 1 == body.len());
        }
        self.indent -= 1;
    }

    fn hint(&mut self, node: &dyn Ranged) -> &mut Self {
        self.forgive("type_hints", node, "type hints", "leave them out");
        self
    }

    pub fn asynchronous(&mut self, node: &dyn Ranged) {
        self.forgive("await", node, "`async` or `await`", "leave it out: a call gives its result");
    }

    fn leave(&mut self, stmt: &'a Stmt, value: Option<&'a Expr>) {
        let is_top = self.scopes.len() == 1;
        if is_top {
            self.forgive("top_level_return", stmt, "`return` outside a function", "end with the bare expression");
        }
        self.start(stmt).put(if is_top { "__finish(" } else { "return (" });
        match value {
            Some(value) => self.expr(value),
            None => self.put("None"),
        }
        .put(")");
    }

    /// Nothing can tell one class of error from another, so only the message is kept.
    fn raise(&mut self, stmt: &'a Stmt, error: Option<&'a Expr>) {
        let Some(error) = error else { return self.lacks(stmt, "raise", RAISE, &[]) };
        self.forgive("raise", stmt, "`raise`", RAISE);
        let call = error.as_call_expr();
        let class = self.unbound(call.map_or(error, |call| &call.func));
        self.start(stmt).put("__fail");
        match (class, call) {
            (Some(_), Some(call)) if !call.arguments.is_empty() => self.arguments(&call.arguments),
            (Some(name), _) => self.put("(").string(name).put(")"),
            _ => self.put("(").expr(error).put(")"),
        };
    }

    fn outer(&mut self, stmt: &'a Stmt, keyword: &str, names: &'a [Identifier]) {
        let is_local = |name: &&Identifier| self.scopes[1..].last().is_some_and(|scope| scope.contains(name.as_str()));
        if let Some(name) = names.iter().find(is_local) {
            let hint = format!("return the new value, or keep it in a dict: state[\"{name}\"] = ...");
            self.refuse(stmt, &format!("Starlark has no `{keyword}`: a function cannot assign to `{name}`"), &hint);
        }
        self.start(stmt).put("pass");
    }

    fn function(&mut self, def: &'a StmtFunctionDef) {
        if def.is_async {
            self.asynchronous(def);
        }
        if def.returns.is_some() || def.type_params.is_some() {
            self.hint(def);
        }
        if let Some(decorator) = def.decorator_list.first() {
            self.refuse(decorator, "Starlark has no decorators", "leave it out, or write f = wrap(f) after the def");
        }
        self.start(def).put("def ").variable(&def.name).put("(").parameters(&def.parameters).put(")");
        let mut names = bound_in(&def.body);
        names.extend(def.parameters.iter().map(|parameter| parameter.name().as_str()));
        self.scopes.push(names);
        self.guarded = self.uses.attempted.contains(def.name.as_str());
        self.block(&def.body, false);
        self.guarded = false;
        self.scopes.pop();
    }

    pub fn parameters(&mut self, all: &'a Parameters) -> &mut Self {
        let plain = |this: &mut Self, parameter: &'a ParameterWithDefault| {
            this.parameter("", &parameter.parameter);
            if let Some(default) = &parameter.default {
                this.put("=").expr(default);
            }
        };
        self.each(&all.posonlyargs, plain).put(if all.posonlyargs.is_empty() { "" } else { "/, " });
        self.each(&all.args, plain).each(&all.vararg, |this, rest| this.parameter("*", rest));
        if all.vararg.is_none() && !all.kwonlyargs.is_empty() {
            self.put("*, ");
        }
        self.each(&all.kwonlyargs, plain).each(&all.kwarg, |this, rest| this.parameter("**", rest))
    }

    fn parameter(&mut self, stars: &str, parameter: &'a Parameter) {
        if parameter.annotation.is_some() {
            self.hint(parameter);
        }
        self.put(stars).variable(&parameter.name);
    }

    fn assign(&mut self, stmt: &'a Stmt, targets: &'a [Expr], value: &'a Expr) {
        let is_attempt = value.as_call_expr().is_some_and(|call| self.unbound(&call.func) == Some("attempt"));
        if is_attempt && targets.iter().any(|target| target.is_tuple_expr() || target.is_list_expr()) {
            self.refuse(stmt, "attempt() gives a dict, so this would unpack its keys", TRY);
        }
        if let [target] = targets
            && starred_place(target).is_none()
        {
            self.start(stmt).target(target).put(" = ").expr(value);
            target.as_name_expr().inspect(|name| self.alias(&name.id, self.path_of(value)));
            return;
        }
        self.start(stmt).put("__value = ").expr(value);
        for target in targets {
            match starred_place(target) {
                None => self.start(stmt).target(target).put(" = __value"),
                Some((parts, place)) => self
                    .start(stmt)
                    .put("(")
                    .each(parts, |this, part| _ = this.target(part.as_starred_expr().map_or(part, |rest| &rest.value)))
                    .put(&format!(") = __unpack(__value, {place}, {})", parts.len() - place - 1)),
            };
        }
    }

    fn update(&mut self, assign: &'a StmtAugAssign) {
        let place = match &*assign.target {
            Expr::Subscript(item) if !item.slice.is_slice_expr() => {
                self.start(assign).put("__owner = ").expr(&item.value);
                self.start(assign).put("__key = ").expr(&item.slice);
                Some("__owner[__key]")
            }
            Expr::Attribute(field) => {
                self.start(assign).put("__owner = __fields(").expr(&field.value).put(")");
                self.start(assign).put("__key = ").spelt(&field.attr);
                Some("__owner[__key]")
            }
            _ => None,
        };
        if place.is_some() {
            // This gives a missing key its default, or names the keys that there are.
            self.start(assign).put("__owner[__key] = __at(__owner, __key)");
        }
        let target = |this: &mut Self| match place {
            Some(place) => _ = this.put(place),
            None => _ = this.target(&assign.target),
        };
        target(self.start(assign));
        match assign.op {
            Operator::Pow | Operator::Mod => {
                target(self.put(if assign.op == Operator::Pow { " = __pow(" } else { " = __mod(" }));
                self.put(", ").expr(&assign.value).put(")")
            }
            op => self.put(" ").put(op.as_str()).put("= ").expr(&assign.value),
        };
    }

    fn delete(&mut self, target: &'a Expr) {
        match target {
            Expr::Subscript(item) if !item.slice.is_slice_expr() => {
                self.start(target).operand(&item.value).put(".pop(").expr(&item.slice).put(")");
            }
            _ => self.refuse(target, "Starlark has no `del` for this", "assign a new value, or remove with pop()"),
        }
    }

    pub fn target(&mut self, target: &'a Expr) -> &mut Self {
        match target {
            Expr::Name(name) => return self.variable(&name.id),
            Expr::Tuple(tuple) => return self.put("(").each(&tuple.elts, |this, part| _ = this.target(part)).put(")"),
            Expr::List(list) => return self.put("[").each(&list.elts, |this, part| _ = this.target(part)).put("]"),
            Expr::Attribute(field) => {
                return self.put("__fields(").expr(&field.value).put(")[").spelt(&field.attr).put("]");
            }
            Expr::Subscript(item) if !item.slice.is_slice_expr() => {
                return self.operand(&item.value).put("[").expr(&item.slice).put("]");
            }
            Expr::Subscript(_) => self.refuse(target, "Starlark cannot assign to a slice", "build a new list with +"),
            _ => self.refuse(target, "Starlark cannot assign to this", "assign the whole value, then slice it"),
        }
        self
    }
}

/// The parts of a target such as `first, *rest`, and which one has the star.
fn starred_place(target: &Expr) -> Option<(&[Expr], usize)> {
    let parts = match target {
        Expr::Tuple(tuple) => &tuple.elts,
        Expr::List(list) => &list.elts,
        _ => return None,
    };
    Some((parts, parts.iter().position(Expr::is_starred_expr)?))
}
