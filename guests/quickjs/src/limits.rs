//! What QuickJS's C code gets in place of an operating system: the heap, the clock, and the ways that a step ends.

use std::alloc::{Layout, alloc, dealloc};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use tercet_abi::host;

static TIME_MS: AtomicI64 = AtomicI64::new(0);

pub fn set_time(milliseconds: i64) {
    TIME_MS.store(milliseconds, Relaxed);
}

/// The clock that the pinned crate's `shim.c` reads.
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    TIME_MS.load(Relaxed) as f64 * 1000.0
}

#[unsafe(no_mangle)]
extern "C" fn tercet_interrupt() {
    host::interrupt();
}

#[unsafe(no_mangle)]
extern "C" fn tercet_out_of_memory() -> ! {
    host::out_of_memory()
}

/// The ABI takes a trap for an overflow when the lowest part of the stack is in use.
#[unsafe(no_mangle)]
extern "C" fn tercet_stack_overflow() -> ! {
    unsafe extern "C" {
        static mut __stack_low: u8;
    }
    // SAFETY: the address is inside the stack's margin, and is not null.
    unsafe { (&raw mut __stack_low).wrapping_add(16).write_volatile(1) };
    core::arch::wasm32::unreachable()
}

// C allocates from Rust's heap, which holds to the memory limit and never gives null. A header keeps each block's size.
const HEADER: usize = 8;

fn layout(size: usize) -> Layout {
    Layout::from_size_align(size.saturating_add(HEADER), HEADER).unwrap_or_else(|_| host::out_of_memory())
}

unsafe fn with_header(block: *mut u8, size: usize) -> *mut u8 {
    unsafe {
        block.cast::<usize>().write(size);
        block.add(HEADER)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn tercet_allocated_size(pointer: *const u8) -> usize {
    if pointer.is_null() { 0 } else { unsafe { pointer.sub(HEADER).cast::<usize>().read() } }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc(size: usize) -> *mut u8 {
    unsafe { with_header(alloc(layout(size)), size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    let size = count.saturating_mul(size);
    unsafe { with_header(std::alloc::alloc_zeroed(layout(size)), size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(pointer: *mut u8, size: usize) -> *mut u8 {
    unsafe {
        if pointer.is_null() {
            return malloc(size);
        }
        let old = layout(tercet_allocated_size(pointer));
        with_header(std::alloc::realloc(pointer.sub(HEADER), old, layout(size).size()), size)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(pointer: *mut u8) {
    if !pointer.is_null() {
        unsafe { dealloc(pointer.sub(HEADER), layout(tercet_allocated_size(pointer))) }
    }
}
