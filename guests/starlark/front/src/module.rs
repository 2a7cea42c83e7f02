use crate::Undefined;
use crate::flow::Walker;
use crate::printer::{MAX_FAULTS, Printer};
use crate::scope::{Uses, bound_in};
use crate::source::Parsed;
use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};
use tercet_abi::{Fault, Prepared};

/// The repairs that the guest makes while the script runs.
const RUNNING_REPAIRS: [&str; 5] =
    ["dict_attribute", "collections", "key_as_string", "string_iteration", "loop_mutation"];

impl<'a> Printer<'a> {
    pub fn module(mut self, parsed: &'a Parsed, undefined: Undefined<'_>) -> Prepared {
        let body = &parsed.module.body[..];
        self.uses = Uses::of(body);
        self.scopes.push(bound_in(body));
        for range in &parsed.keyword_names {
            let lack = format!("name `{}`: it is a keyword", self.source.slice(*range));
            self.forgive(
                "keyword_name",
                range,
                &lack,
                "pass one dict, as in f({\"from\": x}); read it as row[\"from\"]",
            );
        }
        let Some((last, rest)) = body.split_last() else { return self.finish() };
        if parsed.is_indented {
            self.forgive("indented", &body[0], "indentation at the top level", "start the line in the first column");
        }

        for name in RUNNING_REPAIRS.into_iter().filter(|name| !self.off.allows(name)) {
            self.start(&body[0]).put("__off(").string(name).put(")");
        }
        // In Python a builtin is readable until the script assigns its name, as in `max = max(scores)`.
        for name in self.scopes[0].clone() {
            if (self.is_builtin)(name) && self.uses.read.contains(name) {
                self.start(&body[0]).variable(name).put(" = __builtin(").string(name).put(")");
            }
        }

        rest.iter().for_each(|stmt| self.mark(stmt).statement(stmt, false));
        let entry = self.forgotten_entry(body).filter(|def| self.repair("wrapper", *def));
        self.mark(last).statement(last, entry.is_none());
        if let Some(def) = entry {
            self.start(def).put("__finish(").variable(&def.name).put("())");
        } else if let Some(assignment) = body.iter().rfind(|stmt| assigns_result(stmt)).filter(|_| !gives_result(last))
        {
            if self.repair("result_variable", assignment) {
                self.start(assignment).put("__finish(result)");
            }
        } else if let Some(name) = assigned_name(last).filter(|_| !self.may_answer()) {
            if self.repair("last_assignment", last) {
                self.start(last).put("__offer(").variable(name).put(")");
            }
        } else if let Some(def) = last.as_function_def_stmt().filter(|def| !self.uses.read.contains(def.name.as_str()))
        {
            self.start(def).put("__never_called(").string(&def.name).put(")");
        }

        if self.found.faults.is_empty() {
            self.found.flow = Walker::flow_of(&self, body);
        }
        // The interpreter resolves every name before the first statement.
        let own: Vec<_> = self.uses.bindings.keys().copied().collect();
        for name in self.found.names.iter().filter(|name| *name != "tools").take(MAX_FAULTS) {
            self.found.flow.name(name, &Fault { line: self.noted[name], ..undefined(name, &own) });
        }
        self.finish()
    }

    /// The interpreter knows the line only of a call, so a limit that ends a loop is blamed on the loop's statement.
    fn mark(&mut self, stmt: &'a Stmt) -> &mut Self {
        let runs = matches!(stmt, Stmt::Expr(_) | Stmt::For(_) | Stmt::If(_) | Stmt::Return(_))
            || matches!(stmt, Stmt::Assign(_) | Stmt::AugAssign(_) | Stmt::Assert(_))
            || stmt.as_ann_assign_stmt().is_some_and(|assign| assign.value.is_some());
        if runs { self.start(stmt).put("__mark()") } else { self }
    }

    /// Whether the script has some other way to say something: it shows output, or returns from the top level.
    fn may_answer(&self) -> bool {
        let shows = |name: &&str| self.uses.read.contains(name) && !self.is_bound(name);
        ["print", "text", "image", "audio", "console"].iter().any(shows)
            || self.found.repairs.iter().any(|repair| repair.name == "top_level_return")
    }

    /// A function that is plainly the script, and that nothing calls: `main`, or the only candidate among definitions.
    fn forgotten_entry(&self, body: &'a [Stmt]) -> Option<&'a StmtFunctionDef> {
        let candidates: Vec<_> = (body.iter().filter_map(Stmt::as_function_def_stmt))
            .filter(|def| !self.uses.read.contains(def.name.as_str()))
            .filter(|def| def.parameters.iter_non_variadic_params().all(|parameter| parameter.default.is_some()))
            .collect();
        let only_defines =
            body.iter().all(|stmt| matches!(stmt, Stmt::FunctionDef(_) | Stmt::Import(_) | Stmt::ImportFrom(_)));
        match candidates[..] {
            [only] if only_defines => Some(only),
            _ if body.last().is_some_and(gives_result) => None,
            _ => candidates.into_iter().find(|def| def.name.as_str() == "main"),
        }
    }

    /// An expression that ends the script.
    pub fn result(&mut self, stmt: &'a Stmt, value: &'a Expr) {
        let is_wrapper = value.as_lambda_expr().is_some_and(|lambda| lambda.parameters.is_none());
        let called = is_wrapper && self.repair("wrapper", stmt);
        self.start(stmt).put("__finish((").expr(value).put(if called { ")())" } else { "))" });
    }
}

fn gives_result(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Expr(_) | Stmt::Return(_))
}

fn assigned_name(stmt: &Stmt) -> Option<&str> {
    let (target, value) = match stmt {
        Stmt::Assign(assign) => (assign.targets.first()?, &assign.value),
        Stmt::AnnAssign(assign) if assign.annotation.as_name_expr().is_none_or(|hint| hint.id != "TypeAlias") => {
            (&*assign.target, assign.value.as_ref()?)
        }
        _ => return None,
    };
    target.as_name_expr().filter(|_| !value.is_lambda_expr()).map(|name| name.id.as_str())
}

fn assigns_result(stmt: &Stmt) -> bool {
    let is_result = |target: &Expr| target.as_name_expr().is_some_and(|name| name.id == "result");
    match stmt {
        Stmt::Assign(assign) => assign.targets.iter().any(is_result),
        Stmt::AnnAssign(assign) => assign.value.is_some() && is_result(&assign.target),
        Stmt::If(branch) => {
            let clauses = &branch.elif_else_clauses;
            clauses.last().is_some_and(|clause| clause.test.is_none())
                && branch.body.iter().any(assigns_result)
                && clauses.iter().all(|clause| clause.body.iter().any(assigns_result))
        }
        _ => false,
    }
}
