// What a person does in the playground, and what they see.
export const editor = (page) => page.getByRole("textbox", { name: "Script" });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const statusIs = (page, text) => page.locator("#status", { hasText: text }).waitFor();

export async function choose(page, language, sample = "chart") {
  await page.getByRole("radio", { name: language }).check();
  await page.getByLabel("Sample").selectOption(sample);
}

/** The longest limit is the default here, so that a busy machine fails nothing. */
export async function start(page, limit = "60 s limit") {
  await page.getByLabel("Time limit").selectOption({ label: limit });
  await button(page, "Run").click();
}

export async function outcome(page) {
  const status = await page.locator("#status:is(.done, .failed)").textContent();
  const [report] = await texts(page, "#report");
  return { status, report, notes: await texts(page, "#notes strong"), calls: await texts(page, "#calls .tool") };
}

export async function run(page, limit) {
  await start(page, limit);
  return outcome(page);
}

export const view = (page) =>
  page.evaluate(() => {
    const value = (selector) => document.querySelector(selector).value;
    return {
      language: value("#languages :checked"),
      sample: document.querySelector("#sample").selectedOptions[0].text,
      limit: value("#limit"),
      script: value("#source"),
      notice: document.querySelector("#notice").textContent,
    };
  });
