// What a message is, told from its first bytes. A pool needs no more than this, and so starts without the codec.

export function isPrepare(message: Uint8Array): boolean {
  return message[1] === 0;
}

export function isWaiting(step: Uint8Array): boolean {
  return step[0] === 0x93 && step[1] === 0;
}

export function isQuestion(emitted: Uint8Array): boolean {
  return emitted[0] === 0x92 && emitted[1] === 6;
}
