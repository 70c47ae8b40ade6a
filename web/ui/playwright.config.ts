import { defineConfig } from "@playwright/test";
import { BROWSER } from "./tests/support/browser";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../build/web-tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: BROWSER,
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});
