// Times what a person waits for. It prints the figures, and fails if one of them is past its bound.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium, type Page } from "@playwright/test";
import {
  BROWSER,
  button,
  cells,
  drop,
  editor,
  numbers,
  runAll,
  signIn,
  tab,
  treeItem,
  write,
} from "../tests/support/browser";
import { Server, SKEP } from "../tests/support/Server";

const TABLES = Number(process.argv[2] ?? 10_000);
const FRAME = 1000 / 60;

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
const millis = (value: number) => `${value.toFixed(1)} ms`;

function report(what: string, figures: string, holds: boolean) {
  console.log(`${holds ? "ok    " : "MISSED"} ${what}: ${figures}`);
  if (!holds) process.exitCode = 1;
}

/** The median of the later half of the rounds. The first half warms up. */
async function warmMedian(rounds: number, round: (number: number) => Promise<number>) {
  const times: number[] = [];
  for (let number = 0; number < rounds; number++) times.push(await round(number));
  return quantile(times.slice(rounds / 2), 0.5);
}

/** The time from a key's press until the frame has been drawn in which `selector` finds `text`. */
async function keyToScreen(page: Page, key: string, selector: string, text: string) {
  const watch = await page.evaluateHandle(
    (wanted) => ({
      time: new Promise<number>((resolve) => {
        let pressed = 0;
        addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
        const observer = new MutationObserver(() => {
          if (![...document.querySelectorAll(wanted.selector)].some((each) => each.textContent === wanted.text)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    }),
    { selector, text },
  );
  await page.keyboard.press(key);
  return watch.evaluate(({ time }) => time);
}

async function firstChart(page: Page, server: Server) {
  const rows = Array.from({ length: 10_000 }, (_, row) => `Shop ${row % 12},2026-03-${10 + (row % 20)},${row % 97}.50`);
  const start = performance.now();
  await server.start();
  const ready = performance.now();
  await page.goto(server.url);
  await signIn(page, "admin", server.admin.password);
  await editor(page).waitFor();
  await drop(page, "sales.csv", `shop,day,amount\n${rows.join("\n")}\n`);
  await button(page, "Create table").click();
  await tab(page, "Chart").click();
  await page.locator("canvas").waitFor();
  const seconds = (performance.now() - start) / 1000;
  const figures = `${seconds.toFixed(1)} s, of which the server's start is ${((ready - start) / 1000).toFixed(1)} s`;
  // A person needs about half a minute to sign in, drop the file and click twice.
  report("From the server's start to a chart of a CSV file", figures, seconds < 30);
  await tab(page, "Rows").click();
}

async function smallQuery(page: Page, server: Server) {
  const query = (round: number) => `SELECT shop, sum(amount), 'round ${round}' FROM sales GROUP BY shop`;
  const shell = spawn(SKEP, ["-S"], { env: server.environment, stdio: ["pipe", "pipe", "inherit"] });
  const inShell = await warmMedian(30, async (round) => {
    const start = performance.now();
    shell.stdin.write(`${query(round)};\n`);
    for (let output = ""; !output.includes(`round ${round}`); ) output += await once(shell.stdout, "data");
    return performance.now() - start;
  });
  shell.stdin.end();
  await once(shell, "exit");
  const onPage = await warmMedian(30, async (round) => {
    await write(page, query(round));
    // As a person does, so that drawing the new text is not counted.
    await page.waitForTimeout(150);
    return keyToScreen(page, "ControlOrMeta+Enter", "[role=gridcell]", `round ${round}`);
  });
  report(
    "A small query's rows",
    `${millis(onPage)} on the page, ${millis(inShell)} in a warm shell`,
    onPage - inShell < 100,
  );
}

async function scrolling(page: Page) {
  const more = Array.from({ length: 9 }, (_, column) => `concat('value ', n * ${column + 2})`).join(", ");
  await runAll(page, `SELECT n, ${more} FROM ${numbers(100_000)} t`);
  await page.locator("[role=grid][aria-rowcount='100001']").waitFor();
  for (const [how, step] of [
    ["3 rows", 84],
    ["300 rows", 8400],
  ] as const) {
    const frames = await page.getByRole("grid").evaluate(async (grid, pixels) => {
      const times: number[] = [];
      for (let frame = 0; frame <= 300; frame++) {
        grid.scrollTop = frame * pixels;
        times.push(await new Promise(requestAnimationFrame));
      }
      return times.slice(1).map((time, frame) => time - (times[frame] ?? 0));
    }, step);
    const figures = `median ${millis(quantile(frames, 0.5))}, 95% within ${millis(quantile(frames, 0.95))}`;
    report(`Frames of 100,000 rows by 10 columns, at ${how} a frame`, figures, quantile(frames, 0.95) < 2.1 * FRAME);
  }
  await cells(page).first().waitFor();
}

async function tree(page: Page, server: Server) {
  async function opening(database: string, tables: number) {
    await server.sql(`CREATE DATABASE ${database}`);
    for (let first = 0; first < tables; first += 500) {
      const names = Array.from(
        { length: Math.min(500, tables - first) },
        (_, index) => `${database}.t${10_000 + first + index}`,
      );
      await server.sql(names.map((name) => `CREATE TABLE ${name} (a INT);`).join("\n"));
    }
    return warmMedian(18, async () => {
      // A page that has just been loaded remembers no tables.
      await page.goto("about:blank");
      await page.goto(`${server.url}/#/tables`);
      await treeItem(page, "sales").waitFor();
      await page.getByRole("tree").press("End");
      await page.waitForTimeout(150);
      return keyToScreen(page, "Enter", "[role=treeitem]", "t10000");
    });
  }
  const few = await opening("few", 10);
  const many = await opening("many", TABLES);
  report(
    "Opening a database in the tree",
    `${millis(many)} with ${TABLES} tables, ${millis(few)} with 10`,
    many - few < FRAME,
  );
}

const browser = await chromium.launch(BROWSER);
const server = new Server();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await firstChart(page, server);
  await smallQuery(page, server);
  await scrolling(page);
  await tree(page, server);
} finally {
  await browser.close();
  await server.dispose();
}
