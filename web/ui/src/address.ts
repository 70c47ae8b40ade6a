export type Query = Record<string, string | number | boolean | null | undefined>;

/** A template for paths, in which each value stays one segment. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Adds the members of `query` that have a value. */
export function withQuery(address: string, query: Query = {}): string {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined && value !== null && value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value)).replaceAll("%2F", "/")}`);
  return pairs.length === 0 ? address : `${address}?${pairs.join("&")}`;
}
