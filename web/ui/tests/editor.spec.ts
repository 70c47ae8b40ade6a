import { expect } from "@playwright/test";
import { answer, button, cells, editor, field, notices, runAll, signIn, tab, treeItem, write } from "./support/browser";
import { ENDLESS, test } from "./support/test";

test.beforeEach(({ open }) => open());

test("highlights, and completes tables, columns and functions with their help", async ({ page }) => {
  const option = (name: RegExp) => page.getByRole("listbox", { name: "Completions" }).getByRole("option", { name });
  await write(page, "SELECT 'text' FROM ");
  const colour = (text: string) =>
    editor(page)
      .getByText(text, { exact: true })
      .evaluate((word) => getComputedStyle(word).color);
  expect(await colour("SELECT")).toBe(await colour("FROM"));
  expect(await colour("SELECT")).not.toBe(await colour("'text'"));

  await page.keyboard.type("apiary.harv");
  await option(/^harvests/).click();
  await page.keyboard.type(" h WHERE h.si");
  await expect(page.getByText("Where the hive stands")).toBeVisible();
  await option(/^site/).click();
  await page.keyboard.type(" = initc");
  await expect(page.locator(".cm-completionInfo")).toContainText("initcap(");
  await option(/^initcap/).click();
  await page.keyboard.type("('heath') AND fram");
  await option(/^frames/).click();
  await expect(editor(page)).toHaveText(
    "SELECT 'text' FROM apiary.harvests h WHERE h.site = initcap('heath') AND frames",
  );
});

test("Enter after an alias or a whole word starts a new line", async ({ page }) => {
  await write(page, "SELECT frames, si");
  await page.keyboard.press("Control+Space");
  await page.getByRole("listbox", { name: "Completions" }).waitFor();
  await page.keyboard.type("n(1) FROM apiary.harvests ha", { delay: 30 });
  await expect(page.getByRole("listbox", { name: "Completions" })).toHaveCount(0);
  await page.keyboard.type("\nWHERE frames\n> 1", { delay: 30 });
  await expect(page.locator(".cm-line")).toHaveText([
    "SELECT frames, sin(1) FROM apiary.harvests ha",
    "WHERE frames",
    "> 1",
  ]);
});

test("runs the statement at the cursor, the selection, or all", async ({ page }) => {
  await write(page, "SELECT 'a;🐝';\nSELECT 2;\nSELECT 3 + 4");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(cells(page)).toHaveText(["2"]);

  for (const key of ["ArrowDown", "Home", ...Array(8).fill("Shift+ArrowRight")]) await page.keyboard.press(key);
  await button(page, "Run").click();
  await expect(cells(page)).toHaveText(["3"]);

  await button(page, "Run all").click();
  await expect(cells(page)).toHaveText(["7"]);
  await field(page, "Statement").selectOption({ index: 0 });
  await expect(cells(page)).toHaveText(["a;🐝"]);
});

test("a tab keeps its database and temporary tables from run to run", async ({ page }) => {
  await runAll(page, "USE apiary; CREATE TEMPORARY TABLE mine AS SELECT * FROM hives");
  await expect(page.getByRole("list", { name: "Statements" })).toContainText("40 rows written");
  await expect(field(page, "Database")).toHaveValue("apiary");
  await runAll(page, "SELECT count(*) FROM mine");
  await expect(cells(page)).toHaveText(["40"]);
});

test("variables become fields, and an empty one is asked for", async ({ page }) => {
  await runAll(page, `SET hivevar:own=1; SELECT count(*) FROM apiary.harvests WHERE site = '\${site}' AND 1 = \${own}`);
  await expect(notices(page)).toContainText("Fill in site,");
  await expect(field(page, "site")).toBeFocused();
  await expect(field(page, "own")).toHaveCount(0);
  await page.keyboard.type("Heath");
  await button(page, "Run all").click();
  await expect(cells(page)).toHaveText(["100"]);
});

test("shows progress, and cancels", async ({ page, server }) => {
  await runAll(page, ENDLESS);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("list", { name: "Statements" })).toContainText("Cancelled");
  expect(await server.call("GET", "/jobs")).toMatchObject({ running: [] });
});

test("marks an error where it is, also in a selection", async ({ page }) => {
  await write(page, "SELECT '🐝';\nSELECT '🐝', sitte FROM apiary.harvests");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("alert")).toContainText("Did you mean 'site'?");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("sitte");
  await button(page, "Show me").click();
  for (let count = 0; count < 2; count++) await page.keyboard.press("Delete");
  await page.keyboard.insertText("?");
  await expect(editor(page)).toContainText("'🐝', ?tte FROM");
});

test("the tree writes names into the query, from the keyboard", async ({ page }) => {
  await write(page, "DESCRIBE ");
  await treeItem(page, "apiary").waitFor();
  await page.getByRole("tree").press("ArrowRight");
  await treeItem(page, "harvests").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toHaveText("DESCRIBE apiary.harvests");
  await expect(editor(page)).toBeFocused();
});

test("tabs, saved queries and the history survive a restart", async ({ page, server }) => {
  await runAll(page, "SELECT 'ran before'");
  await expect(cells(page)).toHaveText(["ran before"]);
  await write(page, "SELECT 'kept'");
  await page.keyboard.press("ControlOrMeta+s");
  await field(page, "Name").fill("Keepsake");
  await answer(page, "Save");
  await tab(page, "Keepsake").press("Delete");
  await write(page, "SELECT 'first tab'");
  await button(page, "New query").click();
  await write(page, "SELECT 'second tab'");
  await expect.poll(async () => JSON.stringify(await server.call("GET", "/tabs"))).toContain("second tab");

  await server.stop();
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("The server does not answer.");
  await server.start();
  await page.context().clearCookies();
  await page.reload();
  await signIn(page, "admin", server.admin.password);

  await expect(editor(page)).toHaveText("SELECT 'second tab'");
  await tab(page, "Query 1").click();
  await expect(editor(page)).toHaveText("SELECT 'first tab'");
  await tab(page, "Saved").click();
  await page.getByRole("button", { name: /^Keepsake/ }).click();
  await expect(editor(page)).toHaveText("SELECT 'kept'");
  await tab(page, "History").click();
  await page.getByRole("button", { name: /ran before/ }).click();
  await expect(editor(page)).toHaveText("SELECT 'ran before'");
});

test("signing in again goes on with the same text", async ({ page, server }) => {
  await editor(page).waitFor();
  await page.context().clearCookies();
  await write(page, "SELECT 'not lost'");
  await expect(page.getByText("You were signed out.")).toBeVisible();
  await signIn(page, "admin", server.admin.password);
  await expect(editor(page)).toHaveText("SELECT 'not lost'");
});
