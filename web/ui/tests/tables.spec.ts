import { expect } from "@playwright/test";
import { answer, button, cells, field, link, tab, treeItem } from "./support/browser";
import { test } from "./support/test";

test("finds a table, and shows its columns, partitions, buckets, size, DDL and rows", async ({ page, open }) => {
  await open("#/tables");
  await field(page, "Search tables").fill("arves");
  await expect(page.getByRole("treeitem")).toHaveText(["apiary.harvests"]);
  await treeItem(page, "apiary.harvests").click();

  await expect(page.getByRole("row", { name: "site string Where the hive stands" })).toBeVisible();
  await expect(page.getByRole("row", { name: "year partition int" })).toBeVisible();
  await expect(page.getByText("2 by hive")).toBeVisible();
  await expect(page.getByText(/^[\d.]+ KB in 4 files$/)).toBeVisible();
  await tab(page, "Sample").click();
  await expect(cells(page).filter({ hasText: "Orchard" }).first()).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("cell", { name: /^year=/ })).toHaveText(["year=2024", "year=2025"]);
  await page.keyboard.press("ArrowRight");
  await expect(field(page, "DDL")).toContainText("INTO 2 BUCKETS");

  await button(page, "Query").click();
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "601");
});

test("a long list of tables arrives as it is scrolled", async ({ page, server, open }) => {
  const names = Array.from({ length: 50 }, (_, index) => `t${100 + index}`);
  await server.sql(`CREATE DATABASE many; ${names.map((name) => `CREATE TABLE many.${name} (a INT);`).join("")}`);
  await open("#/tables");
  await treeItem(page, "many").click();
  await expect(treeItem(page, "t100")).toBeVisible();
  await expect(treeItem(page, "t149")).toHaveCount(0);
  await page.mouse.wheel(0, 2000);
  await expect(treeItem(page, "t149")).toHaveCount(1);
  await server.sql("DROP DATABASE many CASCADE");
});

test("drops a table, and brings it back", async ({ page, server, open }) => {
  await server.sql("CREATE TABLE doomed AS SELECT 'saved' AS fate");
  await open("#/tables/default/doomed");
  await button(page, "Drop").click();
  await answer(page, "Drop");
  await expect(page.getByText("Choose a table")).toBeVisible();
  await expect(treeItem(page, "doomed")).toHaveCount(0);

  await link(page, "Dropped tables").click();
  await button(page, "Undrop default.doomed").click();
  await expect(treeItem(page, "doomed")).toBeVisible();
  expect(await server.rows("SELECT * FROM doomed")).toEqual([["saved"]]);
});

test("the palette reaches a table from any view", async ({ page, open }) => {
  await open("#/jobs");
  await page.getByRole("heading", { name: "Jobs" }).waitFor();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("dialog").getByRole("combobox").fill("totals");
  await page.getByRole("option", { name: "apiary.totals" }).waitFor();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "apiary.totals" })).toBeVisible();
});
