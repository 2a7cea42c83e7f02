// The C modules that are linked in, and the two frozen modules that start the import system.
#include "guest.h"
#include "pycore_import.h"
#include "Python/frozen_modules/importlib._bootstrap.h"
#include "Python/frozen_modules/importlib._bootstrap_external.h"

#define MODULES(X) \
    X(_abc) X(_ast) X(_bisect) X(_blake2) X(_codecs) X(_collections) X(_contextvars) X(_csv) X(_datetime) X(_decimal) \
    X(_functools) X(_guest) X(_heapq) X(_imp) X(_io) X(_json) X(_locale) X(_md5) X(_opcode) X(_operator) X(_random) \
    X(_sha1) X(_sha2) X(_sha3) X(_signal) X(_sre) X(_stat) X(_statistics) X(_string) X(_struct) X(_suggestions) \
    X(_thread) X(_tokenize) X(_typing) X(_weakref) X(_zoneinfo) X(array) X(atexit) X(binascii) X(cmath) X(errno) \
    X(gc) X(itertools) X(math) X(posix) X(pyexpat) X(time) X(unicodedata) X(zlib)

#define DECLARE(name) PyObject *PyInit_##name(void);
MODULES(DECLARE)
PyObject *PyMarshal_Init(void);
PyObject *_PyWarnings_Init(void);

#define ENTRY(name) {#name, PyInit_##name},
struct _inittab _PyImport_Inittab[] = {
    MODULES(ENTRY)
    {"marshal", PyMarshal_Init},
    {"_warnings", _PyWarnings_Init},
    {"builtins", NULL},
    {"sys", NULL},
    {NULL},
};

static const struct _frozen none[] = {{NULL}};
const struct _frozen *_PyImport_FrozenBootstrap = (const struct _frozen[]){
    {"_frozen_importlib", _Py_M__importlib__bootstrap, sizeof _Py_M__importlib__bootstrap},
    {"_frozen_importlib_external", _Py_M__importlib__bootstrap_external, sizeof _Py_M__importlib__bootstrap_external},
    {NULL},
};
const struct _frozen *_PyImport_FrozenStdlib = none, *_PyImport_FrozenTest = none, *PyImport_FrozenModules = NULL;
const struct _module_alias *_PyImport_FrozenAliases = (const struct _module_alias[]){{NULL}};

// The compressed library, which `library/_importer.py` reads.
__asm__(".section .rodata.archive,\"\",@\n"
        ".globl archive_start\n"
        "archive_start:\n"
        ".incbin \"archive.bin\"\n"
        ".size archive_start, . - archive_start\n"
        ".globl archive_end\n"
        "archive_end:\n"
        ".int8 0\n"
        ".size archive_end, 1\n");

// No other C module can be loaded.
const char *_PyImport_DynLoadFiletab[] = {NULL};
void *_PyImport_FindSharedFuncptr(const char *prefix, const char *name, const char *path, FILE *file) { return NULL; }
