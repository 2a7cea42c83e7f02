// Functions inside which a script cannot stop at a call.
//
// Asyncify rewrites every function that might reach a stop, and nearly all of CPython might: freeing an object can run
// `__del__`. The build tells it that these wrappers never stop, which spares their callers. The counter makes that
// true: under a wrapper, a call raises an exception. Every argument and result here is 32 bits wide.
#include <stdint.h>

extern int unstoppable;

#define PARAMETERS_0 void
#define PARAMETERS_1 int a
#define PARAMETERS_2 PARAMETERS_1, int b
#define PARAMETERS_3 PARAMETERS_2, int c
#define PARAMETERS_4 PARAMETERS_3, int d
#define PARAMETERS_5 PARAMETERS_4, int e
#define PARAMETERS_6 PARAMETERS_5, int f
#define PARAMETERS_9 PARAMETERS_6, int g, int h, int i
#define ARGUMENTS_0
#define ARGUMENTS_1 a
#define ARGUMENTS_2 a, b
#define ARGUMENTS_3 a, b, c
#define ARGUMENTS_4 a, b, c, d
#define ARGUMENTS_5 a, b, c, d, e
#define ARGUMENTS_6 a, b, c, d, e, f
#define ARGUMENTS_9 a, b, c, d, e, f, g, h, i

// `count` is the number of WebAssembly parameters. All that a `...` takes is one more, a pointer.
#define TYPED(type, name, count) \
    type __real_##name(PARAMETERS_##count); \
    type __wrap_##name(PARAMETERS_##count) { \
        unstoppable++; \
        type result = __real_##name(ARGUMENTS_##count); \
        unstoppable--; \
        return result; \
    }
#define FUNCTION(name, count) TYPED(int, name, count)
#define PROCEDURE(name, count) \
    void __real_##name(PARAMETERS_##count); \
    void __wrap_##name(PARAMETERS_##count) { \
        unstoppable++; \
        __real_##name(ARGUMENTS_##count); \
        unstoppable--; \
    }

// Memory
PROCEDURE(_Py_Dealloc, 1)
FUNCTION(_Py_HandlePending, 1)
FUNCTION(_PyGC_Collect, 3)
FUNCTION(PyGC_Collect, 0)
PROCEDURE(PyObject_ClearWeakRefs, 1)
FUNCTION(PyObject_CallFinalizerFromDealloc, 1)
PROCEDURE(_PyTrash_thread_destroy_chain, 1)

// Errors and warnings
PROCEDURE(_PyErr_SetObject, 3)
PROCEDURE(PyErr_SetObject, 2)
PROCEDURE(PyErr_SetString, 2)
PROCEDURE(_PyErr_SetString, 3)
PROCEDURE(PyErr_SetNone, 1)
PROCEDURE(_PyErr_SetKeyError, 1)
FUNCTION(PyErr_Format, 3)
FUNCTION(_PyErr_Format, 4)
PROCEDURE(_PyErr_Restore, 4)
PROCEDURE(PyErr_Clear, 0)
PROCEDURE(_PyErr_Clear, 1)
PROCEDURE(PyErr_WriteUnraisable, 1)
PROCEDURE(PyErr_FormatUnraisable, 2)
PROCEDURE(_Py_FatalErrorFunc, 2)
FUNCTION(PyErr_WarnEx, 3)
FUNCTION(PyErr_WarnFormat, 4)
FUNCTION(PySys_Audit, 3)
FUNCTION(_PySys_Audit, 4)
FUNCTION(PyUnicode_FromFormat, 2)
FUNCTION(PyTraceBack_Here, 1)
FUNCTION(PyOS_snprintf, 4)
FUNCTION(vfprintf, 3)

// Arguments and conversions
FUNCTION(PyArg_ParseTuple, 3)
FUNCTION(PyArg_ParseTupleAndKeywords, 5)
FUNCTION(_PyArg_UnpackKeywords, 9)
FUNCTION(Py_BuildValue, 2)
FUNCTION(_PyNumber_Index, 1)
TYPED(double, PyFloat_AsDouble, 1)
FUNCTION(PyObject_GetBuffer, 3)
PROCEDURE(PyBuffer_Release, 1)
FUNCTION(_PyUnicode_AsUTF8String, 2)
FUNCTION(PyUnicode_AsUTF8AndSize, 2)
FUNCTION(PyUnicode_DecodeUTF8, 3)
FUNCTION(PyUnicode_FromString, 1)
FUNCTION(PyUnicode_FromStringAndSize, 2)

// Hashing and look-up
FUNCTION(PyObject_Hash, 1)
FUNCTION(_Py_HashBytes, 2)
FUNCTION(_Py_dict_lookup, 4)
FUNCTION(PyDict_SetItem, 3)
FUNCTION(PyDict_GetItemRef, 3)
FUNCTION(PyDict_GetItemWithError, 2)
PROCEDURE(_PyDict_SendEvent, 5)
FUNCTION(_PyType_LookupRef, 2)
FUNCTION(PyType_Ready, 1)
PROCEDURE(PyType_Modified, 1)
PROCEDURE(_PyUnicode_InternMortal, 2)
PROCEDURE(_PyUnicode_InternImmortal, 2)

// Compiling and tracing
FUNCTION(_PyAST_Compile, 5)
FUNCTION(_Py_call_instrumentation, 4)
FUNCTION(_Py_call_instrumentation_arg, 5)
FUNCTION(_Py_call_instrumentation_2args, 6)
FUNCTION(_Py_call_instrumentation_jump, 5)
PROCEDURE(_Py_call_instrumentation_exc2, 6)
