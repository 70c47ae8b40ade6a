import type { Page } from "@playwright/test";

export const BROWSER = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
};

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
export const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const treeItem = (page: Page, name: string) => page.getByRole("treeitem", { name, exact: true });
export const editor = (page: Page) => page.getByRole("textbox", { name: "Query", exact: true });
export const cells = (page: Page) => page.getByRole("gridcell");
export const column = (page: Page, number: number) => page.locator(`[role=gridcell][aria-colindex="${number + 1}"]`);
export const notices = (page: Page) => page.getByRole("status", { name: "Notices" });

/** Presses a button of the open dialog. */
export const answer = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

export async function signIn(page: Page, user: string, password: string) {
  await field(page, "User").fill(user);
  await field(page, "Password").fill(password);
  await page.keyboard.press("Enter");
}

export async function write(page: Page, sql: string) {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(sql);
}

export async function runAll(page: Page, sql: string) {
  await write(page, sql);
  await page.keyboard.press("ControlOrMeta+Shift+Enter");
}

/** Drops a file on the page, as from a file manager. */
export async function drop(page: Page, name: string, content: string | Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], fileName));
      return transfer;
    },
    [name, Buffer.from(content).toString("base64")] as const,
  );
  await page.getByRole("navigation", { name: "Views" }).dispatchEvent("drop", { dataTransfer });
}

/** A query that gives the numbers from 0 to `count` - 1 as `n`. */
export const numbers = (count: number) => `(SELECT posexplode(split(space(${count - 1}), ' ')) AS (n, blank))`;
