// Comes before every C file. One builtin can run for minutes, as `sum(range(10**12))` or a product of huge integers
// does, so every loop counts its turns and now and then lets the host look at the time. `hooks.c` has the other half.
#pragma once

#define TURNS_BETWEEN_INTERRUPTS (1 << 17)
// What a jump back or a call in Python counts for. It is high because one step may copy a large string.
#define TURNS_PER_STEP 256

struct _object;
extern int tercet_turns_left;
void tercet_turns_spent(void);
void tercet_stack_overflow(void);
void tercet_missing_key(struct _object *dict, struct _object *key);

#define COUNT_TURNS(turns) (__builtin_expect((tercet_turns_left -= (turns)) < 0, 0) ? tercet_turns_spent() : (void)0)
#define for(...) for (__VA_ARGS__) if (COUNT_TURNS(1), 0) {} else
#define while(...) while ((__VA_ARGS__) && (COUNT_TURNS(1), 1))
