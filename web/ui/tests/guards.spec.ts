import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { button, cells, drop, editor, field, link, runAll, tab, treeItem } from "./support/browser";
import { type Account, Server } from "./support/Server";
import { test } from "./support/test";

test.describe("a user who may read one table", () => {
  let guest: Account;
  let secretRun: { id: string; job: string };

  test.beforeAll(async ({ server }) => {
    guest = await server.addUser("guest");
    await server.sql("GRANT SELECT ON apiary.hives TO USER guest");
    await server.call("PUT", "/saved/secret", { name: "Secret plan", sql: "SELECT 'secret text'" });
    const run = await server.sql("SELECT 'secret text'");
    secretRun = { id: run.id, job: run.statements[0]?.id ?? "" };
  });

  test("sees no other table", async ({ page, open }) => {
    await open("#/tables/apiary/harvests", guest);
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(treeItem(page, "hives")).toBeVisible();
    await expect(treeItem(page, "harvests")).toHaveCount(0);
    await expect(page.getByText("Where the hive stands")).toHaveCount(0);
    await field(page, "Search tables").fill("harv");
    await expect(page.getByRole("treeitem")).toHaveText(["No table has that name"]);
    await link(page, "Editor").click();
    await runAll(page, "SELECT * FROM apiary.harvests");
    await expect(page.getByRole("alert")).toContainText("Permission denied");
  });

  test("cannot drop that table", async ({ page, open }) => {
    await open("#/tables/apiary/hives", guest);
    await button(page, "Drop").click();
    await page.getByRole("dialog").getByRole("button", { name: "Drop" }).click();
    await expect(page.getByRole("alert")).toContainText("Permission denied");
  });

  test("sees no other table's files", async ({ page, server, open }) => {
    const folder = "/user/hive/warehouse/apiary.db/harvests/year=2024";
    await open(`#/files?path=${folder}`, guest);
    await expect(page.getByRole("alert")).toBeVisible();
    await page.goto(`${server.url}/#/files?file=${folder}/000000_0`);
    await expect(button(page, "Download")).toBeVisible();
    await expect(page.getByRole("alert")).toBeVisible();
    expect((await page.request.get(`${server.url}/api/files/content?path=${folder}/000000_0`)).status()).toBe(403);
    await link(page, "My folder").click();
    await expect(button(page, "Upload")).toBeVisible();
  });

  test("sees nobody else's queries, results or sessions", async ({ page, server, open }) => {
    await open("", guest);
    await runAll(page, "SELECT 'my own'");
    await tab(page, "Saved").click();
    await expect(page.getByText("Nothing is saved yet")).toBeVisible();
    await tab(page, "History").click();
    await expect(page.getByRole("list", { name: "History" })).toContainText("my own");
    await expect(page.getByText("secret text")).toHaveCount(0);
    await link(page, "Jobs").click();
    await expect(page.getByRole("table")).toContainText("my own");
    await expect(page.getByRole("table")).not.toContainText("admin");
    await tab(page, "Server").click();
    await expect(page.getByRole("table", { name: "Sessions" })).not.toContainText("admin");
    await page.goto(`${server.url}/#/jobs/${secretRun.job}`);
    await expect(page.getByRole("alert")).toBeVisible();
    expect((await page.request.get(`${server.url}/api/runs/${secretRun.id}/results/0`)).status()).toBe(404);
  });

  test("manages no users", async ({ page, server, open }) => {
    await open("#/users", guest);
    await expect(page.getByRole("row", { name: /^guest SELECT apiary.hives/ })).toBeVisible();
    await expect(button(page, "Add a user")).toHaveCount(0);
    expect((await page.request.put(`${server.url}/api/users/guest`, { data: { roles: ["admin"] } })).status()).toBe(
      403,
    );
  });
});

test("values, names, comments and files stay text", async ({ page, server, open }) => {
  const markup = "<img src=x><b>bold</b>";
  const isText = async () => {
    await expect(page.getByRole("main")).toContainText(markup);
    await expect(page.getByRole("main").locator("img, b")).toHaveCount(0);
  };
  await server.sql(`CREATE TABLE marked (a STRING COMMENT '${markup}') COMMENT '${markup}'`);
  await open("#/tables/default/marked");
  await isText();
  await link(page, "Editor").click();
  await runAll(page, `SELECT '${markup}' AS \`${markup}\``);
  await expect(cells(page)).toHaveText([markup]);
  await isText();
  await link(page, "Plan").click();
  await page.getByRole("list", { name: "Plan" }).waitFor();
  await isText();
  await drop(page, "it's; <b>.csv", `a\`b'); --,n\n${markup},1\n`);
  await expect(cells(page)).toHaveText([markup, "1"]);
  await isText();
  await button(page, "Create table").click();
  await expect(page.getByRole("grid", { name: "Result" }).getByRole("gridcell")).toHaveText([markup, "1"]);
});

test("the cookie is hidden from scripts, and paths stay under the root", async ({ page, server, open }) => {
  await open("#/files?file=/../admin-password");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByText(server.admin.password)).toHaveCount(0);
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: "Strict" }]);
  expect(await page.evaluate(() => document.cookie)).toBe("");
});

test("without passwords, other origins and foreign hosts are still refused, and so is too large an upload", async ({
  page,
}) => {
  const server = await new Server(["--auth", "none", "--hiveconf", "skep.web.upload.size=1k"]).start();
  const otherSite = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end("<p>Another site"),
  );
  try {
    await once(otherSite.listen(0, "127.0.0.1"), "listening");
    await page.goto(server.url);

    await editor(page).waitFor();
    await drop(page, "large.csv", "a\n".repeat(1000));
    await expect(page.getByRole("alert")).toContainText("an upload may have 1 KB");

    await page.goto(`http://127.0.0.1:${(otherSite.address() as AddressInfo).port}`);
    const sendQuery = (url: string) =>
      fetch(url, {
        method: "POST",
        mode: "no-cors",
        credentials: "include",
        body: "CREATE TABLE planted (a INT)",
      }).then(
        () => {},
        () => {},
      );
    await page.evaluate(sendQuery, `${server.url}/api/query`);
    const tables = `${server.url}/api/tables`;
    expect(await (await page.request.get(tables)).json()).toMatchObject({ tables: [] });
    expect((await page.request.get(tables, { headers: { Origin: new URL(page.url()).origin } })).status()).toBe(403);
    const [response] = await once(get(server.url, { headers: { Host: "other.invalid" } }), "response");
    expect(response.resume().statusCode).toBe(403);
  } finally {
    otherSite.close();
    await server.dispose();
  }
});

test("scripts and operators get answers without the page", async ({ server }) => {
  expect(
    await (await server.fetch("POST", "/query?format=csv", "SELECT count(*) AS n FROM apiary.hives")).text(),
  ).toMatch(/n\s+40/);
  expect((await fetch(`${server.url}/health`)).status).toBe(200);
  expect(await (await server.fetch("GET", "/../metrics")).text()).toContain("# TYPE skep_");
});
