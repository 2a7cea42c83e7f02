import type { ListToolsResult } from "@modelcontextprotocol/server";
import { TercetError } from "@tercet/core";
import { faultText } from "../terminal/format.js";
import type { Approvals } from "./approvals.js";
import type { Caller } from "./callers.js";
import { MediaBudget, textBlock, textResult } from "./content.js";
import type { Answer, Exchange } from "./exchange.js";
import { pageOf } from "./pages.js";
import { plainResult, roundedInteger } from "./plain-result.js";
import { definitionOf, type PlainTool } from "./plain-tools.js";
import { runMeta } from "./run-data.js";
import { singleCall } from "./single-call.js";

/** After calls, the catalog is compared with the client's list at most this often. */
const recheckMs = 250;

type Tools = Map<string, PlainTool>;

/** What a caller was last offered. */
type View = { tools: Tools; recheck?: NodeJS.Timeout };

/** Offers the tools that `choose` gives, each by itself. */
export class Passthrough {
  readonly #approvals: Approvals;
  readonly #choose: (caller: Caller) => Promise<Tools>;
  readonly #views = new WeakMap<Caller, View>();

  constructor(approvals: Approvals, choose: (caller: Caller) => Promise<Tools>) {
    this.#approvals = approvals;
    this.#choose = choose;
  }

  async list(caller: Caller, cursor: string | undefined): Promise<ListToolsResult> {
    const { items, ...next } = await pageOf(await this.#refresh(caller), cursor, definitionOf);
    return { tools: items, ...next };
  }

  async find(caller: Caller, name: string): Promise<PlainTool | undefined> {
    return this.#views.get(caller)?.tools.get(name) ?? (await this.#refresh(caller)).get(name);
  }

  async call(exchange: Exchange, { tool }: PlainTool): Promise<Answer> {
    const { caller, args } = exchange;
    const rounded = roundedInteger(args);
    if (rounded !== undefined) {
      const message = `the integer near ${rounded} is past 2^53, and does not reach the gateway exactly`;
      throw new TercetError("invalid_arguments", message, { hint: "pass it as a string" });
    }
    const outcome = await this.#approvals.drive(exchange, singleCall(tool, args));
    if (outcome.question !== undefined) return outcome.question;
    const { result, remark } = outcome;
    const _meta = runMeta(result.runId, result.status, result.status === "paused" ? result.awaiting : undefined);
    if (result.status === "paused") {
      const next = "Then make the same call again: it gives the result, and is not repeated.";
      return { ...textResult(`This call is paused as run ${result.runId}. ${remark} ${next}`, true), _meta };
    }
    const doubt = result.calls.some(({ status }) => status === "unknown") ? "\nIt may or may not have happened." : "";
    const answer =
      result.status === "done"
        ? await plainResult(result.value, new MediaBudget(caller))
        : textResult(faultText({ ...result.fault, line: undefined }) + doubt, true);
    return { ...answer, content: remark ? [...answer.content, textBlock(remark)] : answer.content, _meta };
  }

  /** Calls `changed` if the tools are no longer those last offered. A call may have added some, as a login does. */
  recheck(caller: Caller, changed: () => void): void {
    const view = this.#views.get(caller);
    if (view === undefined) return;
    view.recheck ??= setTimeout(async () => {
      view.recheck = undefined;
      const before = view.tools;
      // It fails only if the caller was released meanwhile.
      const after = await this.#refresh(caller).catch(() => before);
      if (after.size !== before.size || [...after.keys()].some((name) => !before.has(name))) changed();
    }, recheckMs).unref();
  }

  async #refresh(caller: Caller): Promise<Tools> {
    const tools = await this.#choose(caller);
    this.#views.set(caller, Object.assign(this.#views.get(caller) ?? {}, { tools }));
    return tools;
  }
}
