/** `#thread-url`. A bundler gets the thread's code in a `data:` URL instead, which the build writes. */
export const threadUrl: URL = new URL("./guest-thread.js", import.meta.url);
