import { SQLDialect } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The words that are coloured. HiveQL has many more, but those are as often the names of columns. */
const KEYWORDS = `add all alter analyze and anti as asc between buckets by cascade case cast change cluster clustered
  column columns comment compact constraint create cross cube current database databases delete delimited desc describe
  directory distinct distribute drop else end escaped except exists explain export extended external fields following
  for foreign format formatted from full function functions grant group grouping having if import in inner inpath insert
  intersect interval into is join lateral left like limit lines load local location matched materialized merge msck not
  nulls of offset on or order outer over overwrite partition partitioned partitions preceding primary purge qualify range
  recursive references regexp rename repair replace reset restore revoke right rlike rollup row rows select semi serde
  serdeproperties set sets show sort sorted stored table tables tablesample tblproperties temporary terminated then to
  transactional transform truncate unbounded undrop union update use using values view when where window with`;

const TYPES = `array bigint binary boolean char date decimal double float int integer map numeric smallint string struct
  timestamp tinyint uniontype varchar`;

const words = (list: string) => list.replace(/\s+/g, " ");

const dialect = SQLDialect.define({
  keywords: words(KEYWORDS),
  types: words(TYPES),
  backslashEscapes: true,
  doubleQuotedStrings: true,
  identifierQuotes: "`",
  specialVar: "?",
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--sql-keyword)" },
  { tag: tags.typeName, color: "var(--sql-type)" },
  { tag: tags.string, color: "var(--sql-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--sql-number)" },
  { tag: tags.special(tags.string), color: "var(--text)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const variableMarks = new MatchDecorator({
  regexp: /\$\{[^\s${}]+\}/g,
  decoration: Decoration.mark({ class: "variable" }),
});

const variables = ViewPlugin.define(
  (view) => ({
    marks: variableMarks.createDeco(view),
    update(update) {
      this.marks = variableMarks.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const hiveQl = [dialect.language, syntaxHighlighting(colours), variables];
