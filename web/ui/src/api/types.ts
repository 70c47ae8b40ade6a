// The answers of the JSON API, as docs/web-api.md describes them.

/** NULL, or the value's text. Numbers stay text, so that no digit is lost. */
export type Cell = string | null;
export type Row = Cell[];

export interface Column {
  name: string;
  type: string;
}

export interface Rows {
  columns: Column[];
  rows: Row[];
}

export interface Failure {
  message: string;
  hint?: string | null;
  from?: number | null;
  to?: number | null;
}

export interface Login {
  user: string | null;
  admin: boolean;
  auth: "password" | "ldap" | "none";
  firstPassword: boolean;
  version: string;
  warehouse: string | null;
  home: string | null;
  uploadLimit: number;
}

export type State = "waiting" | "running" | "succeeded" | "failed" | "cancelled" | "skipped" | "lost";

export interface Run {
  id: string;
  state: State;
  progress: number;
  database: string;
  statements: Statement[];
}

export interface Statement {
  id: string | null;
  from: number;
  to: number;
  state: State;
  millis: number | null;
  written: number | null;
  messages: string[];
  error: Failure | null;
  result: Result | null;
}

export interface Result extends Rows {
  total: number;
  truncated: boolean;
}

export interface Language {
  keywords: string[];
  functions: { name: string; help: string }[];
}

export interface Saved {
  id: string;
  name: string;
  sql: string;
  database: string | null;
  variables: Record<string, string>;
}

export interface PastRun {
  sql: string;
  database: string;
  started: string;
  state: State;
  millis: number;
  rows: number | null;
}

export interface TableName {
  database: string;
  name: string;
}

export interface ListedTable extends TableName {
  kind: "table" | "external" | "view" | "materialized view";
}

export interface TableList {
  tables: ListedTable[];
  more: boolean;
}

export interface Table extends ListedTable {
  owner: string | null;
  comment: string | null;
  created: string | null;
  columns: (Column & { comment: string | null; partition: boolean })[];
  readable: boolean;
  format: string | null;
  location: string | null;
  transactional: boolean;
  buckets: { count: number; columns: string[] } | null;
  ddl: string | null;
}

/** What is null or left out is inferred. */
export interface ImportOptions {
  format: "csv" | "json" | "orc" | "parquet" | "avro";
  encoding?: string | null;
  separator?: string | null;
  quote?: string | null;
  skipLines?: number | null;
  skipLastLines?: number | null;
  header?: boolean | null;
  decimalComma?: boolean | null;
  nullTexts?: string[] | null;
}

export interface Choice extends Column {
  source: string;
  pattern: string | null;
  skip: boolean;
}

export interface Problem {
  column: number;
  count: number;
  line: number;
  value: string;
  message: string;
}

export interface Import {
  id: string;
  table: string;
  options: ImportOptions;
  columns: Choice[];
  rows: Row[];
  total: number;
  problems: Problem[];
  notes: string[];
}

export interface Entry {
  name: string;
  path: string;
  folder: boolean;
  bytes: number;
  changed: string;
}

export interface Listing {
  path: string;
  writable: boolean;
  entries: Entry[];
  total: number;
}

export interface Job {
  id: string;
  state: State;
  user: string;
  database: string;
  sql: string;
  started: string;
  millis: number | null;
  rows: number | null;
  error: string | null;
  progress: number | null;
  plan: Step[];
}

export interface Step {
  number: number;
  inputs: number[];
  operator: string;
  rows: number | null;
  millis: number | null;
}

export interface Session {
  id: string;
  user: string;
  address: string;
  client: string;
  database: string;
  opened: string;
  idleMillis: number;
  statements: string[];
}

export interface Status {
  started: string;
  memory: { limit: number; operators: number; cache: number; heap: number };
  spool: { limit: number; used: number };
  sessions: Session[];
  compactions: Rows;
}

export interface User {
  name: string;
  roles: string[];
}

export interface Grant {
  user?: string | null;
  role?: string | null;
  database?: string | null;
  table?: string | null;
  path?: string | null;
  privilege: string;
  grantable?: boolean | null;
}
