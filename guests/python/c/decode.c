// The host's msgpack as Python's values. The host is trusted to write whole messages.
#include "guest.h"

typedef const unsigned char **Cursor;

static uint64_t take_number(Cursor at, int width) {
    uint64_t number = 0;
    while (width-- > 0) number = number << 8 | *(*at)++;
    return number;
}

static const char *take_bytes(Cursor at, size_t length) { return (const char *)(*at += length) - length; }

static PyObject *take_string(Cursor at, size_t length) {
    return PyUnicode_DecodeUTF8(take_bytes(at, length), length, NULL);
}

// Rows repeat their keys, so recent short ones are shared: a row of five fields then takes half the memory.
static PyObject *take_key(Cursor at) {
    static PyObject *recent[256];
    if ((**at & 0xe0) != 0xa0) return take_value(at);
    size_t length = *(*at)++ & 0x1f;
    unsigned hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + (*at)[i];
    PyObject **slot = &recent[hash % Py_ARRAY_LENGTH(recent)];
    if (*slot != NULL && PyUnicode_EqualToUTF8AndSize(*slot, (const char *)*at, length)) *at += length;
    else Py_XSETREF(*slot, take_string(at, length));
    return Py_XNewRef(*slot);
}

static PyObject *take_list(Cursor at, size_t count) {
    PyObject *list = PyList_New(count);
    for (size_t i = 0; i < count; i++) PyList_SET_ITEM(list, i, take_value(at));
    return list;
}

static PyObject *take_map(Cursor at, size_t count) {
    PyObject *dict = PyDict_New();
    while (count-- > 0) {
        PyObject *key = take_key(at), *value = take_value(at);
        PyDict_SetItem(dict, key, value);
        Py_DECREF(key);
        Py_DECREF(value);
    }
    return dict;
}

static PyObject *take_extension(Cursor at, size_t length) {
    if (*(*at)++ == EXTENSION_UTF16) {
        int little_endian = -1;
        return PyUnicode_DecodeUTF16(take_bytes(at, length), length, "surrogatepass", &little_endian);
    }
    PyObject *fields = take_value(at);
    PyObject *blob =
        PyObject_Vectorcall(library.blob_type, PySequence_Fast_ITEMS(fields), PyList_GET_SIZE(fields), NULL);
    Py_DECREF(fields);
    return blob;
}

PyObject *take_value(Cursor at) {
    unsigned char tag = *(*at)++;
    switch (tag) {
    case 0x80 ... 0x8f: return take_map(at, tag & 0x0f);
    case 0x90 ... 0x9f: return take_list(at, tag & 0x0f);
    case 0xa0 ... 0xbf: return take_string(at, tag & 0x1f);
    case 0xc0: Py_RETURN_NONE;
    case 0xc2: Py_RETURN_FALSE;
    case 0xc3: Py_RETURN_TRUE;
    case 0xc4 ... 0xc6: {
        size_t length = take_number(at, 1 << (tag - 0xc4));
        return PyBytes_FromStringAndSize(take_bytes(at, length), length);
    }
    case 0xc7 ... 0xc9: return take_extension(at, take_number(at, 1 << (tag - 0xc7)));
    case 0xca: return PyFloat_FromDouble(PyFloat_Unpack4(take_bytes(at, 4), 0));
    case 0xcb: return PyFloat_FromDouble(PyFloat_Unpack8(take_bytes(at, 8), 0));
    case 0xcc ... 0xcf: return PyLong_FromUnsignedLongLong(take_number(at, 1 << (tag - 0xcc)));
    case 0xd0 ... 0xd3: {
        int width = 1 << (tag - 0xd0), unused_bits = 64 - 8 * width;
        return PyLong_FromLongLong((int64_t)(take_number(at, width) << unused_bits) >> unused_bits);
    }
    case 0xd4 ... 0xd8: return take_extension(at, 1 << (tag - 0xd4));
    case 0xd9 ... 0xdb: return take_string(at, take_number(at, 1 << (tag - 0xd9)));
    case 0xdc ... 0xdd: return take_list(at, take_number(at, 2 << (tag - 0xdc)));
    case 0xde ... 0xdf: return take_map(at, take_number(at, 2 << (tag - 0xde)));
    default: return PyLong_FromLong((int8_t)tag);
    }
}
