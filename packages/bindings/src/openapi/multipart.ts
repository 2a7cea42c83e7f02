import { randomUUID } from "node:crypto";
import type { Blobs } from "@tercet/core";
import { mimes } from "mrmime";
import type { Binary } from "../fields.js";
import { essenceOf } from "./media-types.js";
import { type Payload, payloadOf } from "./payload.js";

export type Part = { name: string; content: string | Binary; type?: string; filename?: string };

const usualExtensions: Readonly<Record<string, string>> = {
  "audio/mpeg": "mp3",
  "image/jpeg": "jpg",
  "text/plain": "txt",
};

/** Many servers tell a file's kind by its name, which a blob does not have. */
export function filenameFor(field: string, mediaType: string): string {
  const type = essenceOf(mediaType);
  const subtype = type.replace(/^.*\/(x-)?/, "");
  const known = Object.keys(mimes).filter((extension) => mimes[extension] === type);
  const guess = known.includes(subtype) || (known.length === 0 && /^\w{2,5}$/.test(subtype)) ? subtype : known[0];
  return `${field.replace(/\W+/g, "") || "file"}.${usualExtensions[type] ?? guess ?? "bin"}`;
}

/** As browsers escape them. Some servers also read a backslash as an escape. */
const quoted = (text: string): string => `"${text.replace(/["\r\n\\]/g, encodeURIComponent)}"`;

/** `FormData` would hold every blob in memory, and cannot give a type to a part that is not a file. */
export function multipart(mediaType: string, parts: readonly Part[], blobs: Blobs): Payload {
  const boundary = randomUUID();
  const pieces = parts.flatMap(({ name, content, type, filename }) => {
    const file = filename === undefined ? "" : `; filename=${quoted(filename)}`;
    const typeLine = type === undefined ? "" : `Content-Type: ${type.replace(/[\r\n]/g, " ")}\r\n`;
    return [
      `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n${typeLine}\r\n`,
      content,
      "\r\n",
    ];
  });
  const type = essenceOf(mediaType).replace("*", "form-data");
  return payloadOf(`${type}; boundary=${boundary}`, [...pieces, `--${boundary}--\r\n`], blobs);
}
