import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./errors.js";
import { Sqlite } from "./index.js";

/** A process that has just been sent SIGKILL keeps its locks while the system takes its memory back. */
const dyingMs = 500;
/** A younger file may be one that its owner has made and is about to lock. */
const sweepAfterMs = 60_000;

/**
 * Proof that a journal's process lives: an exclusive lock on an empty file named by `token`. The system drops the lock
 * when the process dies, so no pid, clock or heartbeat is involved. Node has no file locks, hence SQLite's.
 */
export class OwnerLock {
  readonly token: string = crypto.randomUUID();
  readonly #folder: string;
  readonly #connection: Sqlite;

  constructor(directory: string) {
    this.#folder = join(directory, "journal.owners");
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#sweep();
    const file = join(this.#folder, this.token);
    writeFileSync(file, "", { mode: 0o600 });
    this.#connection = new Sqlite(file, { busyMs: 5_000 });
    this.#connection.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  }

  /** Whether the owner of `token` is dead, or is so within a moment. */
  async outlives(token: string): Promise<boolean> {
    for (let waitedMs = 0; this.#isHeld(token); waitedMs += 20) {
      if (waitedMs >= dyingMs) return false;
      await sleep(20);
    }
    return true;
  }

  close(): void {
    this.#connection.close();
    rmSync(join(this.#folder, this.token), { force: true });
  }

  /** Asks for a shared lock only, so that two who look at once do not take each other for the owner. */
  #isHeld(token: string): boolean {
    const file = join(this.#folder, token);
    let probe: Sqlite | undefined;
    try {
      probe = new Sqlite(file, { readonly: true });
      probe.exec("PRAGMA user_version");
      return false;
    } catch (error) {
      if (codeOf(error) === "SQLITE_BUSY") return true;
      if (codeOf(error) === "SQLITE_NOTADB" || !existsSync(file)) return false;
      throw error;
    } finally {
      probe?.close();
    }
  }

  #sweep(): void {
    for (const token of readdirSync(this.#folder)) {
      const file = join(this.#folder, token);
      const madeAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (madeAt < Date.now() - sweepAfterMs && !this.#isHeld(token)) rmSync(file, { force: true });
    }
  }
}
