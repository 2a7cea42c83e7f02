import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { TercetError } from "@tercet/core";

const version = 1;

/** All that a refresh needs, so that it goes to the issuer which the person signed in to and to no other. */
export type Login = {
  discovery: OAuthDiscoveryState;
  client: StoredOAuthClientInformation;
  /** What the tokens were asked for (RFC 8707). */
  resource?: string;
  tokens: StoredOAuthTokens;
  /** When the tokens were issued, in milliseconds since 1970. */
  issuedAt: number;
  /** The scopes that the next login asks for at least, since the server refused a call for lack of some. */
  wantedScope?: string;
};

/** One server's login, in a file that only the user can read. It is found by URL, so a name cannot redirect a token. */
export class SavedLogin {
  readonly path: string;

  constructor(userFolder: string, url: string) {
    const key = createHash("sha256").update(new URL(url).href).digest("hex").slice(0, 32);
    this.path = join(userFolder, "logins", `${key}.json`);
  }

  async read(): Promise<Login | undefined> {
    const text = await readFile(this.path, "utf8").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return undefined;
      throw new TercetError("usage", `the saved login could not be read: ${error.message}`);
    });
    if (text === undefined) return undefined;
    const login = parse(text);
    if (login !== null && login.version > version) {
      throw new TercetError("login_version", `${this.path} was saved by a newer version of Tercet; upgrade to use it`);
    }
    if (typeof login?.tokens?.access_token !== "string" || !login.client || !login.discovery) {
      throw new TercetError("login_damaged", `${this.path} is damaged; \`tercet login\` replaces it`);
    }
    return login;
  }

  /** A reader sees the old login or the new one, whole. */
  async write(login: Login): Promise<void> {
    const draft = `${this.path}.${randomUUID()}`;
    try {
      await writeFile(draft, JSON.stringify({ ...login, version }), { mode: 0o600, flush: true });
      await rename(draft, this.path);
    } finally {
      await rm(draft, { force: true });
    }
  }

  /** Says whether there was one. */
  remove(): Promise<boolean> {
    return rm(this.path).then(
      () => true,
      (error: NodeJS.ErrnoException) => (error.code === "ENOENT" ? false : Promise.reject(error)),
    );
  }

  /** Every change goes through this. A refresh token works once, and using it twice can revoke the whole login. */
  async locked<T>(work: () => Promise<T>): Promise<T> {
    const { lock } = await import("proper-lockfile");
    const retries = { retries: 400, factor: 1, minTimeout: 100 };
    const release = await mkdir(dirname(this.path), { recursive: true, mode: 0o700 })
      .then(() => lock(this.path, { realpath: false, retries, onCompromised() {} }))
      .catch((error: Error) => {
        throw new TercetError("usage", `the login cannot be saved: ${error.message}`);
      });
    try {
      return await work();
    } finally {
      await release().catch(() => {});
    }
  }
}

function parse(text: string): (Login & { version: number }) | null {
  try {
    return JSON.parse(text) as Login & { version: number };
  } catch {
    // The parser's message would quote the tokens.
    return null;
  }
}
