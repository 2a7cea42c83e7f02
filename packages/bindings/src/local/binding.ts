import { type Binding, checkOptions } from "@tercet/core";
import { type BashOptions, bashTool } from "./bash.js";
import { type ReadFileOptions, readFileTool } from "./read-file.js";

export interface LocalToolsOptions {
  read_file?: ReadFileOptions;
  bash?: BashOptions | boolean;
}

/** Gives scripts `tools.read_file` and `tools.bash`, each only if its key is set. */
export function localTools(options: LocalToolsOptions): Binding {
  checkOptions("localTools()", options, { read_file: "any", bash: "any" });
  const { read_file: readFile, bash } = options;
  const tools = [readFile && readFileTool(readFile), bash && bashTool(bash === true ? {} : bash)];
  const listing = { tools: tools.filter((tool) => typeof tool === "object") };
  return { list: () => listing };
}
