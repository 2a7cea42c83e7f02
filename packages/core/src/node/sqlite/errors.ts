import { messageOf, TercetError } from "../../fault.js";
import { journalErrors } from "../../journal/journal-errors.js";

/** SQLite's result code or the system's error name. */
export function codeOf(error: unknown): string {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : "";
}

/** A spent quota or file-size limit reaches SQLite as a failed write rather than as `SQLITE_FULL`. */
const fullCodes = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG)$/;
const damagedCodes = /^SQLITE_(CORRUPT|NOTADB|ERROR|IOERR_SHORT_READ)/;

export function journalError(directory: string, error: unknown): TercetError {
  if (error instanceof TercetError) return error;
  if (fullCodes.test(codeOf(error))) return journalErrors.full(directory, error);
  if (damagedCodes.test(codeOf(error))) return journalErrors.damaged(directory, messageOf(error), error);
  return journalErrors.unavailable(directory, error);
}
