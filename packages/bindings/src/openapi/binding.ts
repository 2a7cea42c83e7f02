import type { Binding, Listing } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";
import { checkService, isWebAddress, type OpenApiService } from "./settings.js";

const apiModule = lazyModule(() => import("./api.js"));

/** A spec that could not be fetched is tried again at the first use after this long. */
const refetchDelayMs = 15_000;

/**
 * Offers each API's operations as `tools.<name>.<operationId>`, beside `spec`, `request` and `request_get`. The specs
 * are read at first use, and one that cannot be read costs only its own tools.
 */
export function openapi(services: Readonly<Record<string, OpenApiService>>): Binding {
  const entries = Object.entries(services);
  for (const [name, service] of entries) checkService(name, service);
  const parts: (Listing | undefined)[] = [];
  const watchers = new Set<() => void>();
  let whole: Listing | undefined;

  const start = ([name, service]: [string, OpenApiService], index: number): Listing => {
    const pending = listingOf(name, service).then((listing) => {
      parts[index] = listing;
      whole = undefined;
      if (listing.tools.length === 0 && isWebAddress(service.spec)) setTimeout(retry, refetchDelayMs, index).unref();
    });
    return { tools: [], namespaces: [{ name, pending }] };
  };
  const retry = (index: number): void => {
    parts[index] = whole = undefined;
    for (const changed of watchers) changed();
  };
  return {
    watch(changed) {
      watchers.add(changed);
      return () => void watchers.delete(changed);
    },
    list() {
      const all = entries.map((entry, index) => (parts[index] ??= start(entry, index)));
      return (whole ??= {
        tools: all.flatMap((part) => part.tools),
        namespaces: all.flatMap((part) => part.namespaces ?? []),
        warnings: all.flatMap((part) => part.warnings ?? []),
      });
    },
  };
}

async function listingOf(name: string, service: OpenApiService): Promise<Listing> {
  try {
    return await (await apiModule()).loadApi(name, service);
  } catch (error) {
    const message = `the API "${name}" is unavailable: ${(error as Error).message}`;
    const fault = { code: "server_unavailable", message };
    return { tools: [], namespaces: [{ name, fault }], warnings: [fault] };
  }
}
