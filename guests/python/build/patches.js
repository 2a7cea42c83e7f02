/** The edits to CPython's source, as a file, a text that it must hold, and what replaces it. `c/hooks.c` is the rest. */
export const patches = [
  // The time limit, at each jump back and each call.
  ["Python/ceval_macros.h", "_Py_CHECK_EMSCRIPTEN_SIGNALS_PERIODICALLY();", "COUNT_TURNS(TURNS_PER_STEP);"],
  ["Python/generated_cases.c.h", "INSTRUCTION_STATS(RESUME_CHECK);", "COUNT_TURNS(TURNS_PER_STEP);"],

  // The recursion limits end the run, and raise no RecursionError.
  ["Python/ceval.c", /if \(tstate->(c|py)_recursion_remaining <= 0\) \{/g, "$& tercet_stack_overflow();"],

  // The dict that lacks a key.
  ["Python/generated_cases.c.h", "_PyErr_SetKeyError(sub);", "tercet_missing_key(dict, sub);"],
  [
    "Objects/dictobject.c",
    /_PyErr_SetKeyError\(key\);(?=\s+return NULL;\s+\}\s+return value;)/g,
    "tercet_missing_key(self, key);",
  ],

  // Asyncify must assume that a call through a pointer can stop. These would put one in nearly every function.
  ["Include/internal/pycore_object.h", "if (tracer->tracer_func != NULL)", "if (0)"],
  ["Python/ceval.c", "(*dealloc)(op);", "_Py_Dealloc(op);"],
  ...["Malloc", "Calloc", "Realloc", "Free"].flatMap((name) => [
    ["Objects/obmalloc.c", `_PyMem_Raw.${name.toLowerCase()}(`, `_PyMem_Raw${name}(`],
    ["Objects/obmalloc.c", `_PyMem.${name.toLowerCase()}(`, `_PyObject_${name}(`],
    ["Objects/obmalloc.c", `_PyObject.${name.toLowerCase()}(`, `_PyObject_${name}(`],
  ]),
  ["Objects/obmalloc.c", "_PyObject_Arena.alloc(", "_PyMem_ArenaAlloc("],
  ["Objects/obmalloc.c", "_PyObject_Arena.free(", "_PyMem_ArenaFree("],
];
