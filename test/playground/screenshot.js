// Retakes docs/playground.png. Usage: node test/playground/screenshot.js
import { fileURLToPath } from "node:url";
import { browsers } from "../support/browsers.js";
import { run } from "./controls.js";
import { playground, serve } from "./site.js";

const [chromium] = browsers;
if (chromium.absent) throw new Error(chromium.absent);
const site = await serve(playground);
const browser = await chromium.launch();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  const { status, report } = await run(page, "10 s limit");
  if (status !== "Done") throw new Error(report);
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/playground.png", import.meta.url)) });
} finally {
  await Promise.all([browser.close(), site.close()]);
}
