import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Run } from "../../src/api/types";

export interface Account {
  user: string;
  password: string;
}

/** The scripts that run this start in web/ui. */
export const SKEP = resolve("../../bin/skep");

/** A real `skep server` with a new home. */
export class Server {
  readonly home = mkdtempSync(join(tmpdir(), "skep-web-"));
  readonly environment = { ...process.env, SKEP_HOME: this.home, HIVE_CONF_DIR: "", HADOOP_CONF_DIR: "" };
  url = "";
  private process: ChildProcess | undefined;

  constructor(private readonly options: string[] = []) {}

  get admin(): Account {
    return { user: "admin", password: readFileSync(join(this.home, "admin-password"), "utf8").trim() };
  }

  /** After a stop, it starts on the same port. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(SKEP, ["server", "--port", "0", "--web-port", port, ...this.options], {
      env: this.environment,
    });
    this.process = child;
    let output = "";
    this.url = await new Promise((ready, failed) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          output += text;
          const url = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output)?.[0];
          if (url) ready(url);
        });
      }
      child.on("exit", () => failed(new Error(`The server ended:\n${output}`)));
    });
    return this;
  }

  async stop() {
    if (this.process?.exitCode === null && this.process.kill()) await once(this.process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true });
  }

  /** Calls the API as a script does. */
  fetch(method: string, path: string, body?: object | string, { user, password } = this.admin) {
    return fetch(`${this.url}/api${path}`, {
      method,
      headers: { Authorization: `Basic ${btoa(`${user}:${password}`)}`, "Content-Type": "application/json" },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
  }

  async call<T>(method: string, path: string, body?: object | string, account?: Account): Promise<T> {
    const response = await this.fetch(method, path, body, account);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  /** Runs a script, which must succeed. */
  async sql(sql: string, account?: Account): Promise<Run> {
    let run = await this.call<Run>("POST", "/runs", { sql, wait: 30_000 }, account);
    while (run.state === "running") run = await this.call<Run>("GET", `/runs/${run.id}?wait=30000`, undefined, account);
    const error = run.statements.find((statement) => statement.error)?.error;
    if (error) throw new Error(error.message);
    return run;
  }

  async rows(sql: string) {
    return (await this.sql(sql)).statements.at(-1)?.result?.rows;
  }

  async addUser(user: string): Promise<Account> {
    const account = { user, password: `password of ${user}` };
    await this.call("POST", "/users", { name: user, password: account.password });
    return account;
  }
}
