import { expect } from "@playwright/test";
import { answer, button, cells, editor, field, notices, runAll, signIn, tab } from "./support/browser";
import { test } from "./support/test";

test("signs in, changes the password and signs out", async ({ page, server }) => {
  const { user, password } = await server.addUser("cleo");
  await page.goto(server.url);
  await signIn(page, user, "not the password");
  await expect(page.getByRole("alert")).toContainText("password");
  await signIn(page, user, password);

  await button(page, user).press("Enter");
  await page.getByRole("menuitem", { name: "Change password" }).press("Enter");
  await field(page, "Current password").fill(password);
  await field(page, "New password").fill("a better password");
  await field(page, "New password again").fill("a bitter password");
  await answer(page, "Change password");
  await expect(page.getByRole("alert")).toContainText("differ");
  await field(page, "New password again").fill("a better password");
  await answer(page, "Change password");
  await expect(notices(page)).toContainText("Your password is changed.");

  await button(page, user).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(button(page, "Sign in")).toBeVisible();
  expect((await page.request.get(`${server.url}/api/databases`)).status()).toBe(401);
  await signIn(page, user, "a better password");
  await expect(editor(page)).toBeVisible();
});

test("an admin adds a role and a user, grants, revokes and removes", async ({ page, browser, server, open }) => {
  await open("#/users");
  await tab(page, "Roles").click();
  await button(page, "Add a role").click();
  await field(page, "Name").fill("keepers");
  await answer(page, "Add");
  await expect(button(page, "Drop keepers")).toBeVisible();
  await tab(page, "Users").click();
  await button(page, "Add a user").click();
  await field(page, "Name").fill("dara");
  await field(page, "Password").fill("password of dara");
  await field(page, "keepers").check();
  await answer(page, "Add");
  await expect(page.getByRole("row", { name: /^dara.*keepers/ })).toBeVisible();

  await tab(page, "Grants").click();
  await button(page, "Grant").click();
  await field(page, "On").fill("apiary.hives");
  await field(page, "To").selectOption("role");
  await field(page, "Name").fill("keepers");
  await answer(page, "Grant");
  const revoke = button(page, "Revoke SELECT on apiary.hives from role keepers");
  await expect(revoke).toBeVisible();

  const dara = await browser.newPage();
  await dara.goto(server.url);
  await signIn(dara, "dara", "password of dara");
  await runAll(dara, "SELECT count(*) FROM apiary.hives");
  await expect(cells(dara)).toHaveText(["40"]);
  await revoke.click();
  await expect(revoke).toHaveCount(0);
  await button(dara, "Run").click();
  await expect(dara.getByRole("alert")).toContainText("SELECT");
  await dara.close();

  await tab(page, "Users").click();
  await button(page, "Change dara").click();
  await field(page, "keepers").uncheck();
  await answer(page, "Save");
  await expect(page.getByRole("row", { name: /^dara/ })).not.toContainText("keepers");
  await button(page, "Remove dara").click();
  await answer(page, "Remove");
  await expect(page.getByRole("row", { name: /^dara/ })).toHaveCount(0);
});
