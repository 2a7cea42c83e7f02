import { TercetError } from "@tercet/core";

/** Imports a package that the user installs, and says so if they have not. It has native code, so no bundler may see it. */
export async function nativePeer<Module>(name: string, range = ""): Promise<Module> {
  try {
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as Module;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new TercetError("missing_dependency", `this provider needs a package: npm install ${name}${range}`, {
      cause,
    });
  }
}
