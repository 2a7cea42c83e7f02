import type { Script } from "./drive.js";
import { note } from "./terminal/print.js";
import { readText } from "./text-file.js";

/** Reads a script from a file or, for `-`, from standard input. */
export async function readScript(file: string): Promise<Script> {
  const source = await readText(file);
  const name = file === "-" ? "<stdin>" : file;
  if (source.trim() === "") note(`warning: ${name} is empty`);
  return { name, source };
}
