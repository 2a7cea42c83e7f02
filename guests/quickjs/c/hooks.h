// Comes before every C file: the guest's limits, as QuickJS's own code meets them.

#include <string.h>

// src/limits.rs defines these. Each may end the step, and then does not return.
void tercet_interrupt(void);
_Noreturn void tercet_out_of_memory(void);
_Noreturn void tercet_stack_overflow(void);

#define OUT_OF_MEMORY() tercet_out_of_memory()

// The stack lies at the start of the memory. The margin is for C functions that do not check it.
#define STACK_MARGIN (64 << 10)
#define CHECKED_STACK(pointer, needed) \
    (unlikely((pointer) < STACK_MARGIN + (needed)) ? (tercet_stack_overflow(), 0) : UINTPTR_MAX)

// A frame's saved place is one past the instruction that is running.
#define POLL_AT_JUMP(ctx, frame, pc) \
    (unlikely(--(ctx)->interrupt_counter <= 0) && ((frame)->cur_pc = (uint8_t *)(pc) + 1, __js_poll_interrupts(ctx)))

// QuickJS polls mostly between its own instructions, so `"a".repeat(4e6).indexOf("a".repeat(2e6) + "b")` would hold a
// thread for minutes. So every loop of its C code counts its turns, and looks at the clock now and then.
#define TURNS_BETWEEN_POLLS 50000
extern int tercet_turns_left;
void tercet_turns_spent(void);

// The two interpreters poll for themselves. Property lookups are short, and too frequent to count.
#define IN(function) (__builtin_strcmp(__func__, #function) == 0)
#define IS_UNCOUNTED                                                                                  \
    (IN(JS_CallInternal) || IN(lre_exec_backtrack) || IN(find_own_property) || IN(find_own_property1) || \
     IN(JS_GetPropertyInternal))
#define COUNT_TURNS(turns) (__builtin_expect((tercet_turns_left -= (turns)) < 0, 0) ? tercet_turns_spent() : (void)0)
#define COUNT_TURN() (IS_UNCOUNTED ? (void)0 : COUNT_TURNS(1))

#define for(...) for (__VA_ARGS__) if (COUNT_TURN(), 0) {} else
#define while(...) while ((__VA_ARGS__) && (COUNT_TURN(), 1))

// The C library's loops are already compiled, so they count by their length, at 16 bytes a turn.
static inline size_t counted(size_t bytes) {
    if (!__builtin_constant_p(bytes)) COUNT_TURNS((int)(bytes >> 4));
    return bytes;
}
#define memchr(bytes, wanted, length) memchr(bytes, wanted, counted(length))
#define memcmp(first, second, length) memcmp(first, second, counted(length))
#define memcpy(to, from, length) memcpy(to, from, counted(length))
#define memmove(to, from, length) memmove(to, from, counted(length))
#define memset(to, byte, length) memset(to, byte, counted(length))
