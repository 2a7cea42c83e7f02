/**
 * Puts a model in front of a sandbox.
 *
 * - `ask`: a model does one task with a script. `job` holds its options, its model and its turns.
 * - `rehearsal-loop`: which draw comes next. `rehearsals` runs each reply, `doubts` and `made-up` judge it, `vote` counts
 *   agreement, and `messages` words what the model is told.
 * - `direct-loop`: the loop with no rehearsal.
 */
export { ask } from "./ask.js";
export type { AskMessage, AskOptions, AskResult, AskTurn } from "./job.js";
