import { type ListToolsResult, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { shorten } from "../terminal/format.js";
import type { Approvals } from "./approvals.js";
import type { Caller } from "./callers.js";
import { CodeMode, codeModeNames } from "./code-mode.js";
import type { Answer, Exchange } from "./exchange.js";
import { Passthrough } from "./passthrough.js";
import { inTime } from "./patience.js";
import { directTools, type PlainTool, plainTools } from "./plain-tools.js";

/** How one client is offered the tools. */
export type ToolsView = {
  /** Overrides the gateway's setting. */
  passthrough?: boolean;
  /** Tells the client to list the tools again. */
  changed(): void;
};

/** Either every tool by itself, or `search` and `execute` with the direct tools beside them. */
export class Tools {
  readonly #codeMode: CodeMode;
  readonly #all: Passthrough;
  readonly #direct: Passthrough;

  constructor(approvals: Approvals) {
    this.#codeMode = new CodeMode(approvals);
    this.#all = new Passthrough(approvals, async ({ scope }) => plainTools((await scope.catalog()).tools));
    this.#direct = new Passthrough(approvals, async ({ scope, settings: { direct } }) =>
      direct === undefined ? new Map() : directTools((await scope.catalog()).tools, direct, codeModeNames),
    );
  }

  async list(caller: Caller, view: ToolsView, cursor: string | undefined): Promise<ListToolsResult> {
    const plain = this.#plain(caller, view);
    const listing = plain.list(caller, cursor);
    if (plain === this.#all || cursor !== undefined) return listing;
    const [own, direct] = await Promise.all([this.#codeMode.list(caller), inTime(listing)]);
    // It rejects only if the caller is released first.
    if (direct === undefined) listing.then(view.changed, () => {});
    return { ...direct, tools: [...own, ...(direct?.tools ?? [])] };
  }

  /** A tool that is offered by itself. */
  async find(caller: Caller, view: ToolsView, name: string): Promise<PlainTool | undefined> {
    const plain = this.#plain(caller, view);
    return plain === this.#direct && codeModeNames.includes(name) ? undefined : plain.find(caller, name);
  }

  /** A `TercetError` from this reaches the model as the tool's error. */
  async call(exchange: Exchange, view: ToolsView): Promise<Answer> {
    const { caller, name } = exchange;
    const plain = this.#plain(caller, view);
    const found = await this.find(caller, view, name);
    if (found === undefined && (plain === this.#all || !codeModeNames.includes(name))) {
      const advice = plain === this.#all ? "" : "; call it in a script, through execute";
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `no tool is named ${shorten(name, 100)}${advice}`);
    }
    const answer = await (found === undefined ? this.#codeMode.call(exchange) : plain.call(exchange, found));
    plain.recheck(caller, view.changed);
    return answer;
  }

  #plain({ settings }: Caller, { passthrough = settings.passthrough }: ToolsView): Passthrough {
    return passthrough ? this.#all : this.#direct;
  }
}
