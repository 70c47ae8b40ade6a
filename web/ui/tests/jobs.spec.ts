import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { answer, button, cells, field, link, runAll, tab } from "./support/browser";
import { SKEP } from "./support/Server";
import { ENDLESS, test } from "./support/test";

test("lists a shell's statements, and kills one", async ({ page, server, open }) => {
  const abort = new AbortController();
  const script = `SELECT queen AS from_a_shell FROM apiary.hives; ${ENDLESS} WHERE 'from_a_shell' != ''`;
  const shell = promisify(execFile)(SKEP, ["-e", script], { env: server.environment, signal: abort.signal }).catch(
    (error) => error,
  );
  try {
    await open("#/jobs");
    await field(page, "Search statements").fill("from_a_shell");
    await expect(page.getByRole("row", { name: /^Succeeded SELECT queen.* 40$/ })).toBeVisible();
    await page
      .getByRole("row", { name: /^Running/ })
      .getByRole("button", { name: "Kill" })
      .click();
    await answer(page, "Kill");
    await expect(page.getByRole("row", { name: /^Cancelled SELECT sum.*from_a_shell/ })).toBeVisible();
    expect((await shell).stderr).toMatch(/killed|cancelled/i);
  } finally {
    abort.abort();
  }
});

test("draws the plan, with rows and time for each operator", async ({ page, open }) => {
  await open();
  await runAll(page, "SELECT max(queen), sum(kg) FROM apiary.harvests JOIN apiary.hives USING (hive)");
  await link(page, "Plan").click();
  const steps = page.getByRole("list", { name: "Plan" }).getByRole("listitem");
  const scans = steps.filter({ hasText: /^Scan/ });
  await expect(scans.filter({ hasText: "harvests" })).toContainText(/600 rows · .*s$/);
  await expect(page.locator(".plan path")).toHaveCount((await steps.count()) - 1);
  const [top, bottom] = [await steps.first().boundingBox(), await scans.last().boundingBox()];
  expect(top?.y).toBeLessThan(bottom?.y ?? 0);
});

test("shows sessions, memory, the cache and compactions", async ({ page, server, open }) => {
  await server.sql(`CREATE TRANSACTIONAL TABLE ledger (a INT) STORED AS ORC;
    INSERT INTO ledger VALUES (1); INSERT INTO ledger VALUES (2); ALTER TABLE ledger COMPACT 'major' AND WAIT`);
  await open();
  await runAll(page, "SELECT sum(n) FROM apiary.numbers");
  await expect(cells(page)).toHaveText(["4999950000"]);
  await link(page, "Jobs").click();
  await tab(page, "Server").click();
  await expect(page.getByRole("table", { name: "Sessions" })).toContainText("admin");
  await expect(field(page, "Memory of statements")).toBeVisible();
  await expect(field(page, "Column cache")).toHaveAttribute("value", /^[1-9]/);
  await expect(page.getByRole("grid", { name: "Compactions" })).toContainText("ledger");
  await expect(button(page, "Kill")).toHaveCount(0);
});
