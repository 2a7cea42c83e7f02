// The ABI's exports, the heap, and starting the interpreter. The build runs `tercet_boot` and ships the memory it left.
#include "guest.h"
#include "marshal.h"
#include "pycore_runtime.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { WASM_PAGE = 1 << 16, MESSAGE_SETTLE = 2 };

static const unsigned char importer[] = {
#embed "importer.bin"
};

// The linker puts this file's data first, so nothing below this address is ever written.
static uintptr_t heap_end = 1;
static uintptr_t heap_end_at_boot;
extern unsigned char __heap_end;

static Buffer input;
Buffer reply;

// libc's allocator takes its memory from here, and never gives any back.
void *sbrk(intptr_t increment) {
    uintptr_t start = heap_end;
    uint64_t end = (uint64_t)start + (uintptr_t)increment;
    if (heap_end_at_boot != 0) host_reserve(Py_MIN(end - heap_end_at_boot, UINT32_MAX));
    int64_t missing_pages = (end + WASM_PAGE - 1) / WASM_PAGE - __builtin_wasm_memory_size(0);
    if (missing_pages > 0 && __builtin_wasm_memory_grow(0, missing_pages) == SIZE_MAX) return (void *)-1;
    heap_end = end;
    return (void *)start;
}

// Only a mistake in the guest itself fails here. The build prints what is emitted.
static void require(bool succeeded) {
    if (succeeded) return;
    PyObject *error = PyErr_GetRaisedException();
    const char *text = error == NULL ? "" : PyUnicode_AsUTF8(PyObject_Repr(error));
    host_emit(text, strlen(text));
    __builtin_trap();
}

void __wasm_call_ctors(void);

void EXPORT(tercet_boot)(void) {
    heap_end = (uintptr_t)&__heap_end;
    __wasm_call_ctors();
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    require(!PyStatus_Exception(Py_PreInitialize(&preconfig)));

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.site_import = 0;
    config.write_bytecode = 0;
    // The second half of start-up imports modules, so our importer goes in between.
    config._init_main = 0;
    require(!PyStatus_Exception(Py_InitializeFromConfig(&config)));
    PyObject *code = PyMarshal_ReadObjectFromString((const char *)importer, sizeof importer);
    PyObject *names = PyModule_GetDict(PyImport_AddModuleRef("_importer"));
    require(code != NULL && PyEval_EvalCode(code, names, names) != NULL);
    require(!PyStatus_Exception(_Py_InitializeMain()));
    require(PyImport_ImportModule("_tercet.boot") != NULL);
    heap_end_at_boot = heap_end;
}

void *EXPORT(tercet_input)(size_t length) {
    if (length > input.capacity) {
        free(input.bytes);
        input = (Buffer){.bytes = malloc(length), .capacity = length};
    }
    return input.bytes;
}

Buffer *EXPORT(tercet_send)(void) {
    const unsigned char *at = input.bytes;
    PyObject *message = take_value(&at);
    require(message != NULL);
    reply.length = 0;
    if (PyLong_AsLong(PyList_GET_ITEM(message, 0)) == MESSAGE_SETTLE) {
        now_ms = PyLong_AsLongLong(PyList_GET_ITEM(message, 1));
        deliver(PyList_GET_ITEM(message, 2));
    } else {
        PyObject *handle = PyMethod_New(library.handle, message);
        Py_DECREF(spawn(handle));
        Py_DECREF(handle);
    }
    Py_DECREF(message);
    run_fibers();
    if (reply.length > 0) return &reply;
    if (calls_pending()) reply_step(STATE_WAITING, "\xc0", 1);
    else
        fail_run("timeout", "the script waits for something that can never happen",
                 "look for a queue, lock or event that nothing releases");
    return &reply;
}

int EXPORT(tercet_line)(void) { return script_line(); }

uintptr_t *EXPORT(tercet_layout)(void) {
    static uintptr_t layout[5];
    layout[0] = (uintptr_t)&__stack_low;
    layout[1] = (uintptr_t)&__stack_high;
    layout[2] = 1;
    layout[3] = (uintptr_t)&heap_end;
    layout[4] = heap_end;
    return layout;
}
