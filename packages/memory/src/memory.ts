import { checkOptions, TercetError } from "@tercet/core";
import type { Memory, MemoryOptions } from "./api.js";
import { memoryBinding } from "./binding.js";
import { helpersOf } from "./models.js";

/** Opens or makes the file. No model is called until a profile needs it. */
export async function openMemory(options: MemoryOptions): Promise<Memory> {
  if (typeof options?.path !== "string" || options.path.trim() === "") {
    throw new TercetError("usage", "openMemory needs { path }, the SQLite file to keep memories in");
  }
  checkOptions(
    "openMemory()",
    options,
    { path: "any", models: "any", chatModel: "any", embeddingModel: "any" },
    "warn",
  );
  // The root package loads this module for everyone, so the rest waits until it is wanted.
  const [{ checked, name: nameRule }, { openProfile }, { Database }, { countsOf, deleteProfile }, { Shelf }] =
    await Promise.all([
      import("./input.js"),
      import("./profile.js"),
      import("./store/database.js"),
      import("./store/erase.js"),
      import("./store/shelf.js"),
    ]);
  const helpers = await helpersOf(options);
  const database = await Database.open(options.path);
  const { list, erase } = memoryBinding(async () => memory);
  const memory: Memory = {
    list,
    erase,
    profile: (name) => openProfile(database, helpers, checked(nameRule, name, "the profile's name")),
    async profiles() {
      return database.read(() =>
        database
          .column<string>("SELECT name FROM profiles ORDER BY name")
          .map((name) => ({ name, ...countsOf(Shelf.find(database, name)) })),
      );
    },
    async deleteProfile(name) {
      return database.erase(() => deleteProfile(Shelf.find(database, checked(nameRule, name, "the profile's name"))));
    },
    close: async () => database.close(),
  };
  return memory;
}
