/** A spec for `checkOptions` of names alone, for values that are checked where they are used. */
export const named = (names: string): Record<string, "any"> =>
  Object.fromEntries(names.split(" ").map((name) => [name, "any"]));
export const startOptions = {
  ...named("runId input dryRun confirm metadata language"),
  key: (key: unknown): string | false => (typeof key !== "string" || key === "") && "a string that is not empty",
};
export const resumeOptions = named("approve deny reuse reason decisions by source restart");
export const temporalOptions = "address namespace taskQueue connection";
