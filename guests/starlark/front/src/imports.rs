use crate::printer::Printer;
use crate::scope::alias_name;
use ruff_python_ast::{StmtImport, StmtImportFrom};
use ruff_text_size::Ranged;

/// Each is a global of the guest's library.
const MODULES: [&str; 15] = [
    "json",
    "math",
    "re",
    "datetime",
    "time",
    "random",
    "collections",
    "itertools",
    "functools",
    "operator",
    "statistics",
    "base64",
    "copy",
    "uuid",
    "asyncio",
];

impl<'a> Printer<'a> {
    pub fn import(&mut self, import: &'a StmtImport) {
        self.begin_import(import);
        for alias in &import.names {
            let (module, name) = (alias.name.as_str(), alias_name(alias));
            if self.uses.read.contains(name) && self.has_module(import, module) && alias.asname.is_some() {
                self.start(import).variable(name).put(" = ").module_value(module);
            }
        }
    }

    pub fn import_from(&mut self, import: &'a StmtImportFrom) {
        self.begin_import(import);
        let module = import.module.as_ref().map_or(".", |module| module.as_str());
        for alias in &import.names {
            let name = alias_name(alias);
            if name == "*" && module != "typing" {
                self.refuse(import, "Starlark has no `import *`", "name what you use, as in math.sqrt(2)");
            } else if self.uses.read.contains(name) && self.has_module(import, module) {
                self.start(import).variable(name).put(" = __attr(").module_value(module);
                self.put(", ").string(&alias.name).put(")");
                self.alias(name, Some(vec![module, alias.name.as_str()]));
            }
        }
    }

    fn begin_import(&mut self, import: &dyn Ranged) {
        self.forgive("import", import, "`import`", "leave it out: json, math, re and the others are there already");
        self.start(import).put("pass");
    }

    fn module_value(&mut self, module: &str) -> &mut Self {
        if module == "tools" {
            self.note_name(module).put(module)
        } else {
            self.put("__builtin(").string(module).put(")")
        }
    }

    fn has_module(&mut self, import: &dyn Ranged, module: &str) -> bool {
        if module == "tools" || MODULES.contains(&module) {
            return true;
        }
        let hint = match module.split('.').next() {
            Some("requests" | "urllib" | "http" | "httpx" | "aiohttp" | "socket") => {
                "a script reaches the network only through tools".to_owned()
            }
            Some("os" | "sys" | "pathlib" | "shutil" | "subprocess" | "glob" | "io") => {
                "a script reaches files and programs only through tools".to_owned()
            }
            Some("concurrent" | "threading" | "multiprocessing") => "fan out with parallel(fn, items)".to_owned(),
            _ => format!("use lists and dicts; the modules are {}", MODULES.join(", ")),
        };
        self.refuse(import, &format!("there is no module `{module}`"), &hint);
        false
    }
}
