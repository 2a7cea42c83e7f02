import { BlobHandle, TercetError } from "@tercet/core";

/** An object from a server, a spec or a script. Nothing in it is sure to have the type that it should. */
export type Fields = Record<string, unknown>;

export type Binary = BlobHandle | Uint8Array;

export function isBinary(value: unknown): value is Binary {
  return value instanceof BlobHandle || value instanceof Uint8Array;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isBinary(value);
}

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
export const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");
export const textOf = (value: unknown): string => stringOf(value).trim();

/** A key's own value, so that a parameter may be called `constructor`. */
export const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined);

export function invalid(message: string, hint?: string): TercetError {
  return new TercetError("invalid_arguments", message, { hint });
}
