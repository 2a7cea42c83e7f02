// The part of the web's `crypto` that needs no secret. Its random values follow the run's seed, so that a resumed run
// gets the same ones.
export default function cryptography(run) {
  const { bytesOf } = run.library("encoding");
  const maxRandomBytes = 65_536;
  const below = (count) => Math.floor(Math.random() * count);

  const subtle = {
    async digest(algorithm, data) {
      const name = String(algorithm?.name ?? algorithm).toUpperCase();
      const hash = run.host.digest(name, bytesOf(data, "crypto.subtle.digest"));
      if (hash !== undefined) return hash.buffer;
      throw new DOMException(`digest has SHA-1, SHA-256, SHA-384 and SHA-512, not ${name}`, "NotSupportedError");
    },
  };

  const crypto = {
    subtle: run.partial("crypto.subtle", subtle),
    randomUUID() {
      const digit = (mark) => (mark === "x" ? below(16) : 8 + below(4)).toString(16);
      return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit);
    },
    getRandomValues(array) {
      if (!ArrayBuffer.isView(array) || !/Int|Uint/.test(array[Symbol.toStringTag])) {
        throw new DOMException("getRandomValues needs a typed array of integers", "TypeMismatchError");
      }
      if (array.byteLength > maxRandomBytes) {
        throw new DOMException(`getRandomValues fills at most ${maxRandomBytes} bytes`, "QuotaExceededError");
      }
      const bytes = bytesOf(array);
      for (let i = 0; i < bytes.length; i++) bytes[i] = below(256);
      return array;
    },
  };

  return { crypto: run.partial("crypto", crypto) };
}
