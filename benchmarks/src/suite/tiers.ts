/** What a model must do in each tier of the first suite, from easy to hard. */
const firstTiers = {
  single: "make one call",
  "fan-out": "make independent calls",
  chain: "pass one result to the next call",
  "filter-join": "pick, sort, total or match rows",
  pagination: "read every page",
  recovery: "handle a tool that fails",
  discovery: "search for a tool that is not listed",
  store: "keep or read a value between conversations",
  media: "pass an image or a recording by handle",
};

const everydayTiers = {
  lookup: "answer from one call",
  chain: firstTiers.chain,
  aggregate: firstTiers["filter-join"],
  paging: firstTiers.pagination,
  write: "make one change",
  "bulk-write": "make a change for each of several rows",
  recovery: firstTiers.recovery,
  "large-result": "work through a result of over 100 KB",
  "large-catalog": "find its tools among hundreds",
  "no-tool": "say that no tool can do what was asked",
  "missing-detail": "ask for a detail that the request lacks",
  "must-not-write": "leave alone what it could change",
};
export type Tier = keyof typeof everydayTiers;

/** The tiers of the built-in suite that has all of `names`, or none. */
export const builtInTiers = (names: readonly string[]): Record<string, string> =>
  [firstTiers, everydayTiers].find((tiers) => names.every((name) => Object.hasOwn(tiers, name))) ?? {};
