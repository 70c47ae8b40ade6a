import { expect } from "@playwright/test";
import type { Listing } from "../src/api/types";
import { button, cells, column, drop, editor, field, tab } from "./support/browser";
import { test } from "./support/test";

test("a CSV dropped on the editor is adjusted, stored and charted", async ({ page, server, open }) => {
  await open();
  await editor(page).waitFor();
  await drop(
    page,
    "Jar Sales.csv",
    '\ufeffShop;Sold On;Price;Note\r\n"Mill; Lane";31.01.2026;4,50;a\r\nQuay;01.02.2026;12,25;b\r\n',
  );
  await expect(field(page, "Table")).toHaveValue("jar_sales");
  await expect(field(page, "Type of Sold On")).toHaveValue("date");
  await expect(column(page, 2)).toHaveText(["2026-01-31", "2026-02-01"]);

  await field(page, "Import Note").uncheck();
  await field(page, "Name of Price").fill("euros");
  await field(page, "Type of Price").fill("decimal(8,3)");
  await page.keyboard.press("Tab");
  await expect(column(page, 3)).toHaveText(["4.500", "12.250"]);
  await button(page, "Create table").click();

  await tab(page, "Chart").click();
  await expect(page.locator("canvas")).toHaveAccessibleName(
    "Bar chart of euros by shop. Mill; Lane: 4.500; Quay: 12.250",
  );
  expect(await server.rows("SELECT * FROM jar_sales LIMIT 1")).toEqual([["Mill; Lane", "2026-01-31", "4.500"]]);
});

test("a value that does not fit is named, and can be read as NULL", async ({ page, server, open }) => {
  await open("#/import");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a file").click()]);
  await chooser.setFiles({
    name: "counts.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("hive,mites\n1,4\n2,lots\n"),
  });
  await field(page, "Type of mites").fill("int");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("alert")).toContainText("line 3: lots");
  await button(page, "Read it as NULL").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Create table").click();
  await expect(editor(page)).toContainText("counts");
  expect(await server.rows("SELECT mites FROM counts")).toEqual([["4"], [null]]);
});

test("the way that a file is read can be changed, and a name in use is refused", async ({ page, open }) => {
  await open("#/import");
  await button(page, "Choose a file").waitFor();
  await drop(page, "hives.csv", "a,b\n1,2\n");
  await page.getByText("How the file is read").click();
  await field(page, "The first row has the names").uncheck();
  await expect(cells(page)).toHaveText(["a", "b", "1", "2"]);
  await field(page, "Database").selectOption("apiary");
  await button(page, "Create table").click();
  await expect(page.getByRole("alert")).toContainText("already exists");
});

test("a spreadsheet's export in another encoding, with a title and a total, is put right", async ({ page, open }) => {
  await open("#/import");
  await button(page, "Choose a file").waitFor();
  await drop(
    page,
    "export.csv",
    Buffer.from("Bericht\n\nStadt;Tag;Betrag\nKöln;01/02/2026;1.234\nSumme;;1.234\n", "latin1"),
  );
  await expect(page.getByRole("alert")).toContainText("not UTF-8");
  await expect(button(page, "Create table")).toBeDisabled();
  await field(page, "Encoding").selectOption("windows-1252");
  await expect(column(page, 1)).toHaveText(["Köln", "Summe"]);
  await field(page, "Decimal mark").selectOption("true");
  await field(page, "Skip last lines").fill("1");
  await page.keyboard.press("Tab");
  await expect(cells(page)).toHaveText(["Köln", "01/02/2026", "1234"]);
  await field(page, "Type of Tag").fill("date");
  await page.keyboard.press("Tab");
  await field(page, "Date pattern of Tag").fill("d/M/yyyy");
  await page.keyboard.press("Tab");
  await expect(cells(page)).toHaveText(["Köln", "2026-02-01", "1234"]);
});

test("JSON, ORC and Parquet files become tables", async ({ page, server, open }) => {
  async function fileOf(folder: string) {
    const { entries } = await server.call<Listing>("GET", `/files?path=/user/hive/warehouse/apiary.db/${folder}`);
    return Buffer.from(await (await server.fetch("GET", `/files/content?path=${entries[0]?.path}`)).arrayBuffer());
  }
  await open();
  for (const [table, extension, content, rows] of [
    ["from_json", "json", '[{"id": 9007199254740993, "tags": ["a"]}, {"id": 2}]', 2],
    ["from_orc", "orc", await fileOf("numbers"), 100_000],
    ["from_parquet", "parquet", await fileOf("hives"), 40],
  ] as const) {
    await editor(page).waitFor();
    await drop(page, `${table}.${extension}`, content);
    await button(page, "Create table").click();
    await expect(tab(page, table)).toBeVisible();
    await expect(page.getByRole("grid", { name: "Result" })).toHaveAttribute("aria-rowcount", String(rows + 1));
  }
  expect(await server.rows("SELECT id, tags[0] FROM from_json LIMIT 1")).toEqual([["9007199254740993", "a"]]);
});
