import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { button, cells, drop, field, link, runAll, signIn, tab, treeItem } from "./support/browser";
import { test } from "./support/test";

const QUERY = `SELECT site, sum(kg) AS kg, sum(frames) AS frames, max(queen) AS queen
FROM apiary.harvests JOIN apiary.hives USING (hive)
WHERE taken >= '\${since}'  -- a variable, with its field below
GROUP BY site
ORDER BY kg DESC`;

/** Takes a view at both widths in both themes. It must fit the width, and pass axe's checks of accessibility. */
async function look(page: Page, name: string) {
  await expect(page.locator(".spinner")).toHaveCount(0);
  for (const [width, colorScheme, isChecked] of [
    [390, "light", false],
    [390, "dark", true],
    [1280, "dark", false],
    [1280, "light", true],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    await page.screenshot({ path: `${test.info().project.outputDir}/screenshots/${name}-${width}-${colorScheme}.png` });
    const tooWide = await page
      .locator("html, .page")
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
    expect.soft(tooWide, `${name} fits ${width} pixels`).toBe(0);
    if (!isChecked) continue;
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    expect
      .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}, ${width}: ${id}: ${html}`)))
      .toEqual([]);
  }
}

test("the editor and its results", async ({ page, server }) => {
  await server.call("PUT", "/tabs", {});
  await page.goto(server.url);
  await field(page, "User").waitFor();
  await look(page, "sign-in");
  await signIn(page, "admin", server.admin.password);
  await treeItem(page, "apiary").click();
  await treeItem(page, "harvests").click();
  await look(page, "editor");
  await runAll(page, QUERY);
  await field(page, "since").fill("2024-06-01");
  await page.keyboard.press("Enter");
  await button(page, "Dismiss").click();
  await tab(page, "Chart").click();
  await page.locator("canvas").waitFor();
  await look(page, "chart");
  await button(page, "Pie").click();
  await look(page, "pie");
  await link(page, "Plan").click();
  await page.getByRole("list", { name: "Plan" }).waitFor();
  await look(page, "plan");
  await page.goBack();
  await tab(page, "Rows").click();
  await tab(page, "History").click();
  await runAll(
    page,
    "SELECT *, nullif(frames, 2) AS few, array(hive, frames) AS pair FROM apiary.harvests;\nSELECT sitte FROM apiary.harvests",
  );
  await page.getByRole("alert").waitFor();
  await look(page, "rows-and-error");
});

test("tables, import and files", async ({ page, open }) => {
  await open("#/tables/apiary/harvests");
  await page.getByText(/ in 4 files/).waitFor();
  await look(page, "table");
  await link(page, "Import").click();
  await button(page, "Choose a file").waitFor();
  await look(page, "import");
  await drop(
    page,
    "Market days.csv",
    "Market,Day,Jars,Takings\nMill Lane,31/01/2026,14,63.00\nQuay,07/02/2026,22,99.50\n",
  );
  await cells(page).first().waitFor();
  await look(page, "import-adjust");
  await link(page, "Files").click();
  await link(page, "apiary.db").click();
  await link(page, "hives").waitFor();
  await look(page, "files");
  await link(page, "hives").click();
  await page.getByRole("link", { name: /^000000_0/ }).click();
  await cells(page).first().waitFor();
  await look(page, "file");
});

test("jobs and users", async ({ page, open }) => {
  await open("#/jobs");
  await field(page, "Search statements").fill("harvests");
  await expect(page.getByRole("row").filter({ hasNotText: "harvests" })).toHaveCount(1);
  await look(page, "jobs");
  await tab(page, "Server").click();
  await field(page, "Column cache").waitFor();
  await look(page, "server");
  await link(page, "Users").click();
  await button(page, "Add a user").waitFor();
  await look(page, "users");
  await tab(page, "Grants").click();
  await button(page, "Grant").click();
  await look(page, "grant");
});

test("the chosen theme is kept", async ({ page, open }) => {
  await open("#/import");
  await button(page, "Dark theme").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
