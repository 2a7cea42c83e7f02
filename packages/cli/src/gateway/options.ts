import type { Awaitable, CallRecord, ResumeOptions, RunResult } from "@tercet/core";

export interface ServeOptions {
  /** Serves Streamable HTTP. Default: this process's standard streams. */
  http?: HttpOptions;
  /** Offers each tool by itself, in place of `search` and `execute`. Policy still applies. Default: false. */
  passthrough?: boolean;
  /** Globs over original paths, such as `crm.get_*`: tools to offer by themselves too, beside `search` and `execute`. */
  direct?: string | readonly string[];
  /** Globs for the tools whose stubs go in the description of `execute`. */
  pinned?: string | readonly string[];
  /** Where requests are noted until they are answered, so that one sent again after a restart finds its run. Default: in memory. */
  requestsDirectory?: string;
  /** `false` never asks through the client, for clients whose answers may not be a person's. Default: true. */
  elicitation?: boolean;
  /** `false` leaves `structuredContent` out of what `execute` gives, for a client that shows a model both it and the text. Default: true. */
  structured?: boolean;
  /** A script's value is in `structuredContent` if its JSON has at most this many characters. Default: 16,000. */
  maxValueLength?: number;
  /** The images and audio of one result, before base64. Default: 6 MiB, as clients refuse messages past 10 MB. */
  maxMediaBytes?: number;
  /** Called whenever a caller is told that a run waits. A string tells the model how a person can decide. */
  onPause?(run: PausedRun): Awaitable<string | undefined | void>;
  /** Gets failures that no caller is told about in full. */
  onError?(error: Error): void;
}

export interface HttpOptions {
  /** 0 takes any free port. */
  port: number;
  /** The interface. Any but loopback needs `auth`. Default: 127.0.0.1. */
  host?: string;
  /** The address that clients use, if a proxy stands in front or `host` is a wildcard. */
  url?: string;
  /** Web pages that may call, such as `https://app.example.com`. */
  allowedOrigins?: readonly string[];
  /** Of one request. Default: 4 MiB. */
  maxBodyBytes?: number;
  /** For each caller. Default: 1,200. */
  requestsPerMinute?: number;
  /** A session or a scope with nothing in progress is released after this long. Default: 30 minutes. */
  idleMs?: number;
  auth?: AuthOptions;
}

/** OAuth 2.1, as a resource server. */
export interface AuthOptions {
  /** The authorisation server. It must publish its metadata. */
  issuer: string;
  /** What a token's `aud` must hold. Default: the gateway's URL. */
  audience?: string;
  /** Every token needs all of these. */
  requiredScopes?: readonly string[];
  /** The tools that each OAuth scope opens. With this, a token sees only those. Default: every tool. */
  scopes?: Readonly<Record<string, Grant>>;
  /** Asks the issuer about each token (RFC 7662), in place of checking a JWT's signature. */
  introspection?: { clientId: string; clientSecret: string };
}

/** Globs over original paths, such as `crm.*`. With `write: false`, only the tools among them that are trusted reads. */
export type Grant = string | readonly string[] | { path?: string | readonly string[]; write?: boolean };

/** The `user` that tools and policy get for a caller with a token. The token itself goes no further than the gateway. */
export type GatewayUser = { subject: string; clientId: string; scopes: string[] };

export interface PausedRun {
  readonly runId: string;
  /** The id of the caller's scope. */
  readonly scope: string;
  readonly user: GatewayUser | undefined;
  readonly awaiting: readonly CallRecord[];
  /** Continues the run, with no more tools than its caller has. */
  resume(options: ResumeOptions): Promise<RunResult>;
}

export interface Gateway {
  /** Where it listens. Undefined on stdio. */
  readonly url: string | undefined;
  /** Resolves after `close`, or when the client on stdio leaves. */
  readonly closed: Promise<void>;
  /** Cancels the callers' live runs. The sandbox stays open. */
  close(): Promise<void>;
}
