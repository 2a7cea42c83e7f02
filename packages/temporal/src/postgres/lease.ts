import { randomBytes } from "node:crypto";
import type { Client, ClientConfig } from "pg";
import { loadPostgres } from "../peers.js";

/**
 * Proof that a journal's process lives: a session that holds the advisory lock `token`. The server drops the lock at
 * once when the process dies, and after `leaseMs` of silence when it freezes or its machine is cut off. A process that
 * comes back takes the lock again, and keeps those of its runs that nobody claimed meanwhile.
 */
export class Lease {
  readonly token: string = randomBytes(8).readBigInt64BE().toString();
  readonly #config: ClientConfig;
  readonly #leaseMs: number;
  #session: Promise<Client> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(config: ClientConfig, leaseMs: number) {
    this.#config = config;
    this.#leaseMs = leaseMs;
  }

  async hold(): Promise<void> {
    if (this.#closed) return;
    await (this.#session ??= this.#connect());
    this.#timer ??= setInterval(() => void this.#renew(), this.#leaseMs / 4).unref();
  }

  async close(): Promise<void> {
    this.#closed = true;
    const client = await this.#session?.catch(() => undefined);
    clearInterval(this.#timer);
    (client as Referenced | undefined)?.ref();
    await client?.end();
  }

  async #connect(): Promise<Client> {
    try {
      const client = new (await loadPostgres()).Client(this.#config);
      client.on("error", () => {});
      try {
        await client.connect();
        await client.query("SELECT set_config('idle_session_timeout', $1, false), pg_advisory_lock($2)", [
          String(this.#leaseMs),
          this.token,
        ]);
      } catch (error) {
        await client.end();
        throw error;
      }
      client.once("end", () => (this.#session = undefined));
      (client as Referenced).unref();
      return client;
    } catch (error) {
      this.#session = undefined;
      throw error;
    }
  }

  async #renew(): Promise<void> {
    try {
      await this.hold();
      await (await this.#session)?.query("SELECT");
    } catch {
      // The next beat tries again. Until then others may claim our runs, and fencing tells each run if they did.
    }
  }
}

/** The driver has these, but its types leave them out. */
type Referenced = Client & { ref(): void; unref(): void };
