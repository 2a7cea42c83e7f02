import type { ScopeOptions } from "@tercet/core";
import type { AuthOptions, GatewayUser } from "./options.js";
import { type ToolFilter, toolFilter } from "./tool-filter.js";

const prefix = "oauth:";

/** Unlike `encodeURIComponent`, it leaves most names readable in `tercet runs`. */
const escape = (text: string) => text.replace(/[%,\s\p{Cc}]/gu, encodeURIComponent);

/**
 * A scope's id names the subject, the client and the grants. So a narrow token cannot read what a wide one stored, and
 * whoever resumes a run, in any process, can narrow it as its caller was.
 */
export function scopeIdOf({ subject, clientId, scopes }: GatewayUser): string {
  return prefix + [subject, clientId, ...scopes].map(escape).join(",");
}

/**
 * The memory profile of a scope. A token's is that of its subject, so that it outlasts a client's registration and a
 * change of grants. A token with no subject has its client's.
 */
export function profileOf(id: string): string {
  if (!id.startsWith(prefix)) return id;
  const [subject, clientId] = id.slice(prefix.length).split(",");
  return prefix + (subject || `,${clientId}`);
}

/** The options of the scope with this id. For a caller with a token, missing `auth` hides every tool. */
export function scopeOptionsOf(id: string, auth: Pick<AuthOptions, "scopes"> | undefined): ScopeOptions {
  if (!id.startsWith(prefix)) return { id };
  const [subject = "", clientId = "", ...scopes] = id.slice(prefix.length).split(",").map(decodeURIComponent);
  const user: GatewayUser = { subject, clientId, scopes };
  if (auth === undefined) return { id, user, visible: () => false };
  return { id, user, visible: auth.scopes && visibleTo(scopes, auth.scopes) };
}

const filters = new WeakMap<object, Map<string, ToolFilter>>();

/** Equal grants give the same function, so that their scopes can share a catalog. */
function visibleTo(scopes: readonly string[], grants: NonNullable<AuthOptions["scopes"]>): ToolFilter {
  const held = Object.entries(grants).filter(([scope]) => scopes.includes(scope));
  const key = held.map(([scope]) => scope).join(" ");
  const known = filters.get(grants) ?? new Map<string, ToolFilter>();
  filters.set(grants, known);
  if (!known.has(key)) {
    const conditions = held.map(([, grant]) => {
      const { path, write } = typeof grant === "string" || "length" in grant ? { path: grant, write: true } : grant;
      return { path, write: write === false ? false : undefined };
    });
    known.set(key, toolFilter(...conditions));
  }
  return known.get(key) as ToolFilter;
}
