import type { TableName } from "./api/types";

export const quoted = (name: string) => `\`${name.replaceAll("`", "``")}\``;

export const qualified = ({ database, name }: TableName) => `${quoted(database)}.${quoted(name)}`;

export const isNumeric = (type: string) => /^((tiny|small|big)?int|float|double|decimal)\b/i.test(type);

export const isTemporal = (type: string) => /^(date|timestamp)\b/i.test(type);

export const isNested = (type: string) => /^(array|map|struct|uniontype)\b/i.test(type);
