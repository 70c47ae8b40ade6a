import { expect, type Page } from "@playwright/test";
import { button, cells, column, field, numbers, runAll, tab } from "./support/browser";
import { downloaded, test } from "./support/test";

test.beforeEach(({ open }) => open());

const sortBy = (page: Page, name: string) => page.getByRole("columnheader", { name: new RegExp(`^${name}`) }).click();

async function download(page: Page, format: string) {
  await button(page, "Download").click();
  return downloaded(page, () => page.getByRole("menuitem", { name: format }).click());
}

test("100,000 rows scroll and sort, with few of them in the document", async ({ page }) => {
  await runAll(page, "SELECT n, concat('row ', n) AS label FROM apiary.numbers");
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "100001");
  await page.getByRole("grid").press("ControlOrMeta+End");
  await expect(cells(page).last()).toHaveText("row 99999");
  await expect(cells(page).last()).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(60);

  await sortBy(page, "n");
  await sortBy(page, "n");
  await expect(cells(page).last()).toHaveText("row 0");
  await page.getByRole("grid").press("ControlOrMeta+Home");
  await expect(cells(page).first()).toHaveText("99999");
});

test("the last of more rows than a browser can scroll is reached, and a cut result says so", async ({ page }) => {
  await runAll(page, `SELECT a.n FROM apiary.numbers a, ${numbers(11)} b`);
  await expect(page.getByText("These are the first 1,000,000 rows")).toBeVisible();
  await page.getByRole("grid").press("ControlOrMeta+End");
  await expect(page.getByRole("rowheader", { name: "1000000" })).toBeInViewport();
  await expect(cells(page).last()).toHaveText(/^\d+$/);
});

test("BIGINT and DECIMAL are exact, also when sorted, and NULL is not 'NULL'", async ({ page }) => {
  await runAll(
    page,
    `SELECT stack(3, 9007199254740993L, 10000000000000000000.02BD, 'NULL',
                     9007199254740992L, 10000000000000000000.03BD, NULL,
                     900719925474099L,  10000000000000000000.01BD, '') AS (big, exact, text)`,
  );
  await expect(column(page, 3)).toHaveText(["NULL", "NULL", ""]);
  await expect(column(page, 3).nth(0).getByLabel("No value")).toHaveCount(0);
  await expect(column(page, 3).nth(1).getByLabel("No value")).toBeVisible();
  await sortBy(page, "big");
  await expect(column(page, 1)).toHaveText(["900719925474099", "9007199254740992", "9007199254740993"]);
  await sortBy(page, "exact");
  await expect(column(page, 2)).toHaveText(["01", "02", "03"].map((cents) => `10000000000000000000.${cents}`));
});

test("a nested value opens on lines, with all its digits", async ({ page }) => {
  await runAll(page, `SELECT named_struct('ids', array(9007199254740993L), 'note', 'a, {"b"}')`);
  await cells(page).click();
  await page.keyboard.press("Enter");
  expect(await field(page, "Value").textContent()).toBe(
    '{\n  "ids": [\n    9007199254740993\n  ],\n  "note": "a, {\\"b\\"}"\n}',
  );
  await page.keyboard.press("Escape");
  await expect(page.getByRole("grid")).toBeFocused();
});

test("draws bar, line, scatter and pie charts of all the rows", async ({ page }) => {
  const chart = page.locator("canvas");
  const inkedPixels = () =>
    chart.evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? { data: [] };
      return data.filter((red, at) => at % 4 === 0 && red - (data[at + 2] ?? 0) > 150).length;
    });
  await runAll(page, `SELECT if(n < 900, 'low', 'high') AS band, n, n % 2 AS odd FROM ${numbers(1000)} t`);
  await tab(page, "Chart").click();
  for (const [kind, description] of [
    ["Bar", "Bar chart of Sum of n by band. low: 404,550; high: 94,950"],
    ["Line", "Line chart of Sum of n by band. low: 404,550; high: 94,950"],
    ["Pie", "Pie chart of Sum of n by band. low: 404,550; high: 94,950"],
    ["Scatter", /^Scatter chart of n by odd\. 0: 0; 1: 1; 0: 2;/],
  ] as const) {
    await button(page, kind).click();
    await expect(chart).toHaveAccessibleName(description);
    await expect.poll(inkedPixels).toBeGreaterThan(300);
  }
  await button(page, "Bar").click();
  await field(page, "Combine rows by").selectOption("count");
  await expect(chart).toHaveAccessibleName("Bar chart of Rows by odd. 0: 500; 1: 500");
});

test("downloads the whole result in each format", async ({ page, server }) => {
  await runAll(page, `SELECT n, '=1+1' AS text FROM ${numbers(5000)} t`);
  const csv = await download(page, "CSV");
  expect(csv.name).toBe("Query 1.csv");
  expect(csv.content.toString().trim().split("\n")).toHaveLength(5001);
  expect(csv.content.toString()).not.toMatch(/,"?=/);
  expect(JSON.parse((await download(page, "JSON")).content.toString())).toHaveLength(5000);
  expect((await download(page, "xlsx")).content.toString("latin1")).toMatch(/^PK.*xl\/worksheets\//s);

  const { content } = await download(page, "Parquet");
  const response = await page.request.post(`${server.url}/api/imports?name=back.parquet`, { data: content });
  expect(await response.json()).toMatchObject({ total: 5000, options: { format: "parquet" } });
});
