//! What to write in place of the names that models know from other languages and dialects.

pub const NO_REGEX: &str = "use string-contains, string-prefix?, string-split, string-index or string-replace";

const GUARD: &str = "write (guard (error (#t fallback)) body …)";

/// Forms whose operands are not expressions, so that they cannot be meant as calls.
const SYNTAX: &[(&str, &str)] = &[
    ("try catch handler-case condition-case ignore-errors handle-exceptions", GUARD),
    ("defun defn def defvar defparameter const var define*", "write (define name value) or (define (name x) body …)"),
    ("fn function lambda* named-lambda", "write (lambda (x) body …)"),
    ("setq setf", "write (set! name value)"),
    ("progn", "write (begin step …)"),
    ("match match-let match-define match-lambda destructuring-bind", "use cond or case, with get, car and cdr"),
    ("defmacro define-macro syntax-case", "write (define-syntax name (syntax-rules () ((_ x) template)))"),
    (
        "class define-class defclass defstruct define-struct",
        "use a table, or (define-record-type point (make-point x) point? (x point-x))",
    ),
    (
        "define-library library module cond-expand include import require use-modules",
        "there are no modules, and the whole library is always there",
    ),
    ("fluid-let", "use make-parameter and parameterize"),
    ("await async", "a call waits for its result by itself, so leave this word out"),
    (
        "return",
        "a procedure gives its last expression; to leave early, write (call/cc (lambda (return) … (return value)))",
    ),
];

const NAMES: &[(&str, &str)] = &[
    (
        "fetch http-get http-post http-request get-pure-port",
        "there is no network; call a tool, which codemode.search finds from a few words",
    ),
    (
        "open-input-file open-output-file with-input-from-file with-output-to-file call-with-input-file \
         call-with-output-file file-exists? delete-file file->string file->lines directory-list system",
        "there is no file system; call a tool, which codemode.search finds from a few words",
    ),
    (
        "getenv get-environment-variable command-line",
        "there is no process or environment; read arguments with (get input \"name\")",
    ),
    (
        "regexp pregexp regexp-match regexp-match? regexp-replace regexp-replace* regexp-split string-match irregex",
        NO_REGEX,
    ),
    ("setTimeout thread-sleep! usleep delay-ms", "to pause, write (sleep milliseconds)"),
    ("thread future touch spawn pmap Promise.all", "to overlap calls, write (parallel-map (lambda (item) …) items)"),
    ("break continue", "use a named let, find, filter, or call/cc to leave a loop"),
    ("eval", "there is no eval; use a procedure, or (codemode.run name input) for a saved script"),
    ("throw", "write (error \"message\")"),
    ("true True false False nil None undefined", "write #t, #f, '() or null"),
    ("== === != !==", "write (equal? a b) or (not (equal? a b))"),
    ("len size", "use length, string-length or hash-count"),
    ("str concat to-string", "write (format \"~a\" value) or (string-append a b)"),
    ("mod %", "write (modulo a b)"),
    ("nth", "write (list-ref items index)"),
    ("mapcar", "write (map procedure items)"),
    ("funcall", "put the procedure first: (procedure argument …)"),
    ("JSON.stringify JSON.parse json.dumps json.loads", "write (json->string value) or (string->json text)"),
];

fn find(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(names, _)| names.split(' ').any(|known| known == name)).map(|&(_, hint)| hint)
}

pub fn for_foreign_syntax(name: &str) -> Option<&'static str> {
    find(SYNTAX, name)
}

pub fn for_absent_name(name: &str) -> Option<&'static str> {
    find(NAMES, name).or(match name.as_bytes() {
        [.., b'\''] | [0xe2, 0x80, 0x98 | 0x9c, ..] => Some("a string takes straight double quotes"),
        [first, ..] if first.is_ascii_alphabetic() && name.contains('=') && !name.ends_with('?') => {
            Some("write an argument as :key value")
        }
        _ => None,
    })
}
