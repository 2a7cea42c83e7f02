// The installed browsers, started so that they reach nothing but 127.0.0.1.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

function browser(name, type, programs, options) {
  const variable = name.toUpperCase();
  const executablePath = process.env[variable] ?? onPath(...programs);
  return {
    name,
    /** Why its tests are skipped, if they are. */
    absent: executablePath ? undefined : `${programs[0]} is not on PATH, and ${variable} does not name it`,
    launch: () => type.launch({ executablePath, timeout: 0, ...options }),
  };
}

// Playwright itself switches off background networking, updates and most telemetry.
export const browsers = [
  browser("Chromium", chromium, ["chromium", "chromium-browser", "google-chrome"], {
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-lcd-text",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  }),
  // This channel drives a stock Firefox, through WebDriver BiDi. Playwright is pinned to the release that was made for
  // Firefox ESR's version, since later ones send commands that it lacks.
  browser("Firefox", firefox, ["firefox-esr", "firefox"], {
    channel: "moz-firefox",
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false,
      "toolkit.telemetry.enabled": false,
      "toolkit.telemetry.unified": false,
    },
  }),
];
