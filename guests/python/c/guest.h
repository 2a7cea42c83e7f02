// What the guest's C files share.
//
// - abi.c: the exports, the heap, and starting the interpreter
// - fibers.c: stopping a script at a call, and taking turns
// - calls.c: host paths, and the `_guest` module on which `library/_tercet` is written
// - encode.c, decode.c: values to msgpack and back
// - hooks.c: where CPython is made to act otherwise
// - prefix.h: comes before every C file, CPython's too, and counts the turns of its loops
// - unstoppable.c: the functions inside which a script cannot stop
// - modules.c: the C modules that are linked in
// - wasi.c: the system calls that libc would otherwise import
#pragma once
#define Py_BUILD_CORE
#include "Python.h"
#include "pycore_frame.h"
#include "pycore_pystate.h"
#include <stdbool.h>

#define IMPORT(name) __attribute__((import_module("tercet"), import_name(name)))
IMPORT("interrupt") void host_interrupt(void);
IMPORT("reserve") void host_reserve(uint32_t bytes);
IMPORT("emit") void host_emit(const void *message, uint32_t length);

enum { MAX_DEPTH = 128, EXTENSION_BLOB = 0x48, EXTENSION_UTF16 = 0x55 };
enum { STATE_WAITING, STATE_DONE, STATE_FAILED };

extern unsigned char __stack_low, __stack_high;

// The run's clock, and the state of its random numbers.
extern int64_t now_ms;
extern uint64_t entropy;

// What `library/_tercet` gives to `_guest.configure`.
typedef struct {
    PyObject *script_name, *handle, *blob_type, *to_plain, *tool_error, *dot_access;
} Library;
extern Library library;

// Each message starts with no reply. Whoever writes one ends the step.
typedef struct {
    unsigned char *bytes;
    size_t length, capacity;
} Buffer;
extern Buffer reply;

void put(Buffer *buffer, const void *bytes, size_t length);
void put_integer(Buffer *buffer, int64_t value);
void put_list_header(Buffer *buffer, size_t count);
// Gives -1 with an exception set. It may run the script's code, which may stop at a call.
int put_value(Buffer *buffer, PyObject *value, int depth);
// Reads one value that the host wrote, and moves `at` past it.
PyObject *take_value(const unsigned char **at);

// Writes a step with the calls made since the last one. `payload` is encoded already.
void reply_step(int state, const void *payload, size_t length);
void fail_run(const char *code, const char *message, const char *hint);
void deliver(PyObject *outcomes);
bool calls_pending(void);
bool only_sleeps_pending(void);

typedef struct Fiber Fiber;
struct Fiber {
    PyObject_HEAD
    PyObject *function;
    // Set by whoever wakes the fiber: a call's outcome, or an exception to raise where it stopped.
    PyObject *outcome, *interruption;
    // The id of the call that it waits for, or null.
    PyObject *call;
    // The line to report while none of the script's own frames is on this fiber.
    int line;
    bool queued, finished, sleeping;
    Fiber *next;
    struct Context *context;
};
extern PyTypeObject FiberType;
extern Fiber *current_fiber;
// The fiber to wake once no other can go on, and no call but a sleep is unsettled.
extern Fiber *draining_fiber;
// Above zero inside C code that the build has not made able to stop.
extern int unstoppable;

Fiber *spawn(PyObject *function);
void wake(Fiber *fiber);
void forget_call(Fiber *fiber);
// Both give -1 with an exception set. `block` returns once the current fiber has been woken.
int check_stoppable(void);
int block(void);
// Runs fibers until none can go on, or there is a reply.
void run_fibers(void);

bool is_script(_PyInterpreterFrame *frame);
int script_line(void);
extern PyObject *last_searched_dict;

PyObject *PyInit__guest(void);
