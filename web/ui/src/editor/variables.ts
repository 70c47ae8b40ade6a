import type { Tab } from "./tabs";

const USE = /\$\{(?:hivevar:)?([^\s${}:]+)\}/g;
const DEFINITION = /\bset\s+hivevar:([^\s=]+)\s*=/gi;

/** The variables that a script uses and does not set itself. */
export function variablesIn(sql: string): string[] {
  if (!sql.includes("${")) return [];
  const names = (pattern: RegExp) => [...sql.matchAll(pattern)].map((match) => match[1] as string);
  const defined = new Set(names(DEFINITION));
  return [...new Set(names(USE))].filter((name) => !defined.has(name));
}

export const valueOfVariable = ({ variables }: Tab, name: string) =>
  Object.hasOwn(variables, name) ? variables[name] : undefined;

export function valuesFor(tab: Tab): Record<string, string> {
  return Object.fromEntries(variablesIn(tab.sql).map((name) => [name, valueOfVariable(tab, name) ?? ""]));
}
