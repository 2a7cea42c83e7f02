// The optional peers. Bundlers take in a package that is imported inside `try`, and let it be absent.
import { TercetError } from "@tercet/core";

function failure(user: string, packages: string, cause: unknown): unknown {
  if (!String((cause as { code?: string }).code).endsWith("MODULE_NOT_FOUND")) return cause;
  return new TercetError("missing_dependency", `${user} needs ${packages}`, { hint: `npm install ${packages}`, cause });
}

export async function loadPostgres(): Promise<typeof import("pg").default> {
  try {
    return (await import("pg")).default;
  } catch (cause) {
    throw failure("postgresJournal", "pg", cause);
  }
}

export async function loadClientSdk(): Promise<typeof import("@temporalio/client")> {
  try {
    return await import("@temporalio/client");
  } catch (cause) {
    throw failure("a Temporal client", "@temporalio/client", cause);
  }
}

export async function loadWorkerSdk(): Promise<
  [typeof import("@temporalio/worker"), typeof import("@temporalio/activity")]
> {
  try {
    return [await import("@temporalio/worker"), await import("@temporalio/activity")];
  } catch (cause) {
    throw failure("a Temporal worker", "@temporalio/worker @temporalio/workflow @temporalio/activity", cause);
  }
}
