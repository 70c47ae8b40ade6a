import { expect } from "@playwright/test";
import { answer, button, cells, drop, field, link, notices } from "./support/browser";
import { downloaded, test } from "./support/test";

test("browses from the warehouse to a partition's file, and shows its rows", async ({ page, open }) => {
  await open("#/files");
  await expect(page.getByRole("navigation", { name: "Path" })).toHaveText("Files / user / hive / warehouse");
  for (const folder of ["apiary.db", "harvests", "year=2025"]) await link(page, folder).click();
  await page.getByRole("link", { name: /^000000_0/ }).click();
  await expect(page.getByRole("columnheader", { name: "site string" })).toBeVisible();
  await expect(
    cells(page)
      .filter({ hasText: /^2025-/ })
      .first(),
  ).toBeVisible();
  await link(page, "apiary.db").click();
  await expect(link(page, "hives")).toBeVisible();
});

test("uploads, previews, downloads, renames, and deletes to the trash", async ({ page, server, open }) => {
  const name = "50% of #1 & ü?.csv";
  await open("#/files");
  await link(page, "My folder").click();
  await expect(page.getByRole("navigation", { name: "Path" })).toContainText("admin");
  await button(page, "New folder").click();
  await field(page, "Name").fill("in box");
  await answer(page, "Create");
  await link(page, "in box").click();
  await expect(page.getByText("This folder is empty")).toBeVisible();

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Upload").click()]);
  await chooser.setFiles({ name, mimeType: "text/csv", buffer: Buffer.from("old\n") });
  await expect(notices(page)).toContainText("Uploaded 1 file.");
  await drop(page, name, "id,word\n1,wax\n");
  await answer(page, "Replace");
  await expect(page.getByRole("cell", { name: "14 B" })).toBeVisible();
  await link(page, name).click();
  await expect(cells(page)).toHaveText(["1", "wax"]);
  expect((await downloaded(page, () => button(page, "Download").click())).content.toString()).toBe("id,word\n1,wax\n");

  await page.goBack();
  await button(page, `Rename ${name}`).click();
  await field(page, "New name").fill("words.csv");
  await answer(page, "Rename");
  await button(page, "Delete words.csv").click();
  await answer(page, "Move to the trash");
  await expect(page.getByText("This folder is empty")).toBeVisible();
  expect(JSON.stringify(await server.rows("SHOW TRASH"))).toContain("words.csv");
});
