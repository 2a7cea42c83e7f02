// The system calls that libc would otherwise import. There is a clock that the host sets, and a seeded generator.
#include "guest.h"
#include <wasi/api.h>

int64_t now_ms;
uint64_t entropy;

#define CALL(name) int32_t __imported_wasi_snapshot_preview1_##name

CALL(clock_time_get)(int32_t clock, int64_t precision, uint64_t *nanoseconds) {
    *nanoseconds = now_ms * 1000000;
    return 0;
}

CALL(clock_res_get)(int32_t clock, uint64_t *nanoseconds) {
    *nanoseconds = 1000000;
    return 0;
}

// SplitMix64.
CALL(random_get)(unsigned char *bytes, size_t length) {
    for (size_t at = 0; at < length; at += 8) {
        uint64_t mixed = entropy += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        mixed ^= mixed >> 31;
        memcpy(bytes + at, &mixed, Py_MIN(8, length - at));
    }
    return 0;
}

CALL(environ_sizes_get)(size_t *count, size_t *bytes) { return *count = *bytes = 0; }

void __imported_wasi_snapshot_preview1_proc_exit(int32_t status) { __builtin_trap(); }

// No file descriptor is ever open, and no folder is offered, so libc refuses every path for itself.
typedef int32_t i;
typedef int64_t l;
#define REFUSE(name, ...) CALL(name)(__VA_ARGS__) { return __WASI_ERRNO_BADF; }
REFUSE(environ_get, i, i)
REFUSE(fd_advise, i, l, l, i)
REFUSE(fd_allocate, i, l, l)
REFUSE(fd_close, i)
REFUSE(fd_datasync, i)
REFUSE(fd_fdstat_get, i, i)
REFUSE(fd_fdstat_set_flags, i, i)
REFUSE(fd_filestat_get, i, i)
REFUSE(fd_filestat_set_size, i, l)
REFUSE(fd_filestat_set_times, i, l, l, i)
REFUSE(fd_pread, i, i, i, l, i)
REFUSE(fd_prestat_dir_name, i, i, i)
REFUSE(fd_prestat_get, i, i)
REFUSE(fd_pwrite, i, i, i, l, i)
REFUSE(fd_read, i, i, i, i)
REFUSE(fd_readdir, i, i, i, l, i)
REFUSE(fd_seek, i, l, i, i)
REFUSE(fd_sync, i)
REFUSE(fd_tell, i, i)
REFUSE(fd_write, i, i, i, i)
REFUSE(path_create_directory, i, i, i)
REFUSE(path_filestat_get, i, i, i, i, i)
REFUSE(path_filestat_set_times, i, i, i, i, l, l, i)
REFUSE(path_link, i, i, i, i, i, i, i)
REFUSE(path_open, i, i, i, i, i, l, l, i, i)
REFUSE(path_readlink, i, i, i, i, i, i)
REFUSE(path_remove_directory, i, i, i)
REFUSE(path_rename, i, i, i, i, i, i)
REFUSE(path_symlink, i, i, i, i, i)
REFUSE(path_unlink_file, i, i, i)
REFUSE(poll_oneoff, i, i, i, i)
REFUSE(sched_yield, void)
