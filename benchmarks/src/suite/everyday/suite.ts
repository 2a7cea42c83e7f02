import type { Suite } from "../../task.js";
import { collegeFamilies } from "./development/college.js";
import { garageFamilies } from "./development/garage.js";
import { hotelFamilies } from "./development/hotel.js";
import { rentalsFamilies } from "./development/rentals.js";
import { vetFamilies } from "./development/vet.js";
import { charityFamilies } from "./test/charity.js";
import { companyFamilies } from "./test/company.js";
import { freightFamilies } from "./test/freight.js";
import { householdFamilies } from "./test/household.js";
import { officeFamilies } from "./test/office.js";

export const families = [
  hotelFamilies,
  collegeFamilies,
  rentalsFamilies,
  vetFamilies,
  garageFamilies,
  officeFamilies,
  householdFamilies,
  freightFamilies,
  charityFamilies,
  companyFamilies,
].flat();

/** Requests in people's own words. The two splits share no world, and nothing may be tuned on the test split. */
export const everydaySuite: Suite = {
  name: "everyday",
  version: "1",
  families,
  examples: true,
  // No task needs half of these. They end a runaway script early.
  limits: { timeoutMs: 20_000, maxCalls: 200, maxOutputTokens: 1_000 },
};
