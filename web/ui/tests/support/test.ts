import { readFile } from "node:fs/promises";
import { test as base, expect, type Page } from "@playwright/test";
import { numbers } from "./browser";
import { type Account, Server } from "./Server";

/** Made up, and the same in each run. */
const SAMPLE = `
  CREATE DATABASE apiary;
  CREATE TABLE apiary.harvests (hive INT, site STRING COMMENT 'Where the hive stands', taken DATE, kg DECIMAL(6,2), frames INT)
    COMMENT 'Honey taken from each hive' PARTITIONED BY (year INT) CLUSTERED BY (hive) INTO 2 BUCKETS STORED AS ORC;
  INSERT INTO apiary.harvests
    SELECT n % 40, array('Orchard', 'Heath', 'River', 'Rooftop', 'Meadow', 'Forest')[n % 6],
      date_add(concat(2024 + n % 5 % 2, '-05-01'), n % 120), 4 + n * 37 % 90 / 10 + n % 6 * 7 % 5 * 2, 2 + n % 7, 2024 + n % 5 % 2
    FROM ${numbers(600)} t;
  CREATE TABLE apiary.hives STORED AS PARQUET AS SELECT n AS hive, concat('Queen ', n) AS queen FROM ${numbers(40)} t;
  CREATE VIEW apiary.totals AS SELECT site, sum(kg) AS kg FROM apiary.harvests GROUP BY site;
  CREATE TABLE apiary.numbers STORED AS ORC AS SELECT n FROM ${numbers(100_000)} t`;

/** It would run for hours. */
export const ENDLESS = "SELECT sum(hash(a.n, b.n, c.n)) FROM apiary.numbers a, apiary.numbers b, apiary.numbers c";

interface Fixtures {
  /** Signs the page in and opens a view. The admin starts with no tabs. */
  open(hash?: string, account?: Account): Promise<void>;
}

/** In every test, an exception in the page, a breach of its policy or a request to another host is a failure. */
export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await new Server().start();
      try {
        await server.sql(SAMPLE);
        await use(server);
      } finally {
        await server.dispose();
      }
    },
    { scope: "worker", timeout: 300_000 },
  ],
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
  open: async ({ page, server }, use) => {
    await use(async (hash = "", account = server.admin) => {
      await page.goto("about:blank");
      await server.call("PUT", "/tabs", {}, account);
      await page.request.post(`${server.url}/api/login`, { data: account });
      await page.goto(`${server.url}/${hash}`);
    });
  },
});

export async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}
