// The ABI's constants, and what a message is, told from its first bytes.

export const blobExtension = 0x48;
export const utf16Extension = 0x55;

/** How deep a value may nest. Messages and journal records wrap values in a few more levels. */
export const maxDepth = 128;
export const maxWireDepth = maxDepth + 8;

export const isPrepare = (message: Uint8Array): boolean => message[1] === 0;
export const isWaiting = (step: Uint8Array): boolean => step[0] === 0x93 && step[1] === 0;
export const isQuestion = (emitted: Uint8Array): boolean => emitted[0] === 0x92 && emitted[1] === 6;
