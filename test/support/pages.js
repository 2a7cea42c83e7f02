import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";

/**
 * Starts a browser for the tests of this suite, and gives the function that opens a page in it. A test fails on an
 * uncaught error that does not match the option `expectedError`, on a breach of the page's content security policy, and
 * on a request that leaves the folder of the address that the page was opened at.
 */
export function usePages({ absent, launch }) {
  // On a busy machine, opening one page can take half a minute.
  vi.setConfig({ testTimeout: 400_000 });
  let browser;
  const problems = [];
  beforeAll(async () => void (browser = absent ? undefined : await launch()));
  afterAll(() => browser?.close());
  beforeEach(({ skip }) => skip(absent !== undefined, absent));
  afterEach(() => expect(problems.splice(0)).toEqual([]));
  return async (url, { expectedError, ...options } = {}) => {
    const page = await browser.newPage(options);
    const folder = new URL(".", url).href;
    page.setDefaultTimeout(200_000);
    page.on("pageerror", ({ message }) => expectedError?.test(message) || problems.push(message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && problems.push(message.text()));
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(folder)) problems.push(request.url());
    });
    await page.goto(url);
    return page;
  };
}
