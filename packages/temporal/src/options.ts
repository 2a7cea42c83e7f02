/** A spec for `checkOptions` of names alone, for values that are checked where they are used. */
export const named = (names: string): Record<string, "any"> =>
  Object.fromEntries(names.split(" ").map((name) => [name, "any"]));
export const startOptions = named("runId input dryRun confirm metadata language");
export const resumeOptions = named("approve deny reuse reason decisions by source restart");
export const temporalOptions = "address namespace taskQueue connection";
