// The parts of core that the fit needs and the package does not export. fit.js bundles them from their source.
export { subjectOf } from "../../packages/core/src/prompt/intent.ts";
export { linksOf } from "../../packages/core/src/prompt/links.ts";
export { mentionsOf } from "../../packages/core/src/prompt/mentions.ts";
export { describePlan } from "../../packages/core/src/prompt/plan-features.ts";
export { weights } from "../../packages/core/src/prompt/plan-weights.ts";
export { likelyReads, plansFor } from "../../packages/core/src/prompt/plan.ts";
export { Situation } from "../../packages/core/src/prompt/situation.ts";
export { declareCall } from "../../packages/core/src/schema/declare-call.ts";
