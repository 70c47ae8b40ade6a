import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  startCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { Prec, type Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Language, TableName } from "../api/types";
import { databases, describe, isKeyword, language, spelled, tablesOf } from "./names";
import { currentTab } from "./tabs";

const NAME = "(?:`[^`]+`|\\w+)";
const NOT_AN_ALIAS = "(?!(?:join|where|on|left|right|full|inner|cross|group|order|limit|lateral|using|set|union)\\b)";
const TABLE = `(${NAME})(?:\\.(${NAME}))?(?:\\s+(?:as\\s+)?${NOT_AN_ALIAS}(${NAME}))?`;
const TABLE_WORD = "\\b(?:from|join|into|update|table|describe|using|partitions)\\s+";
const TABLE_LISTS = new RegExp(`${TABLE_WORD}(${TABLE}(?:\\s*,\\s*${TABLE})*)`, "gi");
const WANTS_TABLE = new RegExp(`${TABLE_WORD}$`, "i");
const QUALIFIER = new RegExp(`(${NAME})\\.$`);
const MAX_TABLES = 20;

type Mention = TableName & { alias: string };

const plain = (name: string) => name.replace(/^`|`$/g, "").toLowerCase();

/** The text at which the user last asked for the list. CodeMirror's own `explicit` lasts into the words that follow. */
let askedAt: Text | undefined;

const noteAsking = completionKeymap
  .filter(({ run }) => run === startCompletion)
  .map((binding) => ({
    ...binding,
    run(view: EditorView) {
      askedAt = view.state.doc;
      return startCompletion(view);
    },
  }));

export const completion = [Prec.highest(keymap.of(noteAsking)), autocompletion({ override: [complete], icons: false })];

/** Offers tables where one must follow, what lies in a name after its dot, and elsewhere columns and functions. */
async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos } = context;
  const wasAsked = context.explicit && state.doc === askedAt;
  const { from, text: typed } = context.matchBefore(/\w*/) ?? { from: pos, text: "" };
  const before = state.sliceDoc(Math.max(0, from - 300), from);
  const qualifier = QUALIFIER.exec(before)?.[1];
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (/String|Comment|Quoted|Number/.test(node.name) || /(\$\{|\bas\s+)$/i.test(before)) return null;
  if (typed.length < 2 && !qualifier && !wasAsked) return null;

  const database = currentTab.value?.database ?? "default";
  const words = (await language()) ?? { keywords: [], functions: [] };
  const named = (label: string, rest: Partial<Completion>) => ({
    label,
    apply: spelled(label, words.keywords),
    ...rest,
  });
  let mayBeMore = false;
  const tablesIn = async (name: string) => {
    const { tables, more } = await tablesOf(name, typed);
    mayBeMore ||= more;
    return tables.map((table) => named(table.name, { detail: table.kind, boost: 1 }));
  };
  const columnsOf = async (mentions: Mention[]) =>
    (await Promise.all(mentions.map(describe))).flatMap(
      (table) =>
        table?.columns.map(({ name, type, comment }) =>
          named(name, { detail: type.slice(0, 30), info: comment || undefined, boost: 2 }),
        ) ?? [],
    );

  const mentions = mentionsIn(statementAround(context), database);
  let options: Completion[];
  if (qualifier) {
    const name = plain(qualifier);
    const meant = mentions.filter(({ alias }) => alias === name);
    const isDatabase = (await databases()).includes(name);
    const wantsTable = WANTS_TABLE.test(before.slice(0, -qualifier.length - 1));
    options = isDatabase && (wantsTable || meant.length === 0) ? await tablesIn(name) : await columnsOf(meant);
  } else if (WANTS_TABLE.test(before)) {
    options = [
      ...(await tablesIn(database)),
      ...(await databases()).map((name) => named(name, { detail: "database" })),
    ];
  } else if (!wasAsked && followsOperand(before, words)) {
    // Here a short word is an alias, which Enter must not turn into something else.
    if (typed.length < 3) return null;
    options = wordsOf({ ...words, functions: [] }, typed);
  } else {
    options = [...(await columnsOf(mentions)), ...wordsOf(words, typed)];
  }
  // A word that is complete needs no list, and Enter after it must start a new line.
  if (!wasAsked && options.some(({ label, info }) => !info && label.toLowerCase() === typed.toLowerCase())) return null;
  return {
    from,
    options,
    update: mayBeMore ? undefined : (result, start, _, next) => narrowed(result, next.state.sliceDoc(start, next.pos)),
  };
}

/** Keeps the list while a word is being typed, and has it made anew when the word is complete or over. */
function narrowed(result: CompletionResult, typed: string): CompletionResult | null {
  const word = typed.toLowerCase();
  return /^\w+$/.test(word) && !result.options.some(({ label }) => label.toLowerCase() === word) ? result : null;
}

/** DESCRIBE FUNCTION's text, with the signature on a line of its own and without its last line. */
const brief = (help: string) => help.replace(" - ", "\n").replace(/\nFunction type:.*/, "");

function followsOperand(before: string, { keywords }: Language): boolean {
  const last = /([)`'"]|\w+)\s+$/.exec(before)?.[1];
  return last !== undefined && !isKeyword(last, keywords);
}

function wordsOf({ keywords, functions }: Language, typed: string): Completion[] {
  const inLowerCase = /^[a-z]/.test(typed);
  return [
    ...functions
      .filter(({ name }) => /^\w+$/.test(name))
      .map(({ name, help }) => ({ label: name, detail: "function", info: brief(help) })),
    ...keywords.map((word) => ({ label: inLowerCase ? word.toLowerCase() : word.toUpperCase(), boost: -1 })),
  ];
}

function statementAround({ state, pos }: CompletionContext): string {
  const top = syntaxTree(state).topNode;
  const statement = top.childBefore(pos) ?? top;
  return state.sliceDoc(statement.from, Math.max(pos, statement.to));
}

function mentionsIn(statement: string, currentDatabase: string): Mention[] {
  return [...statement.matchAll(TABLE_LISTS)]
    .flatMap(([, list = ""]) => [...list.matchAll(new RegExp(TABLE, "gi"))])
    .slice(0, MAX_TABLES)
    .map(([, first = "", second, alias]) => ({
      database: second ? plain(first) : currentDatabase,
      name: plain(second ?? first),
      alias: plain(alias ?? second ?? first),
    }));
}

/** A function's help, when the pointer rests on a call. */
export const functionHelp = hoverTooltip(async ({ state }, pos) => {
  const word = state.wordAt(pos);
  if (!word || state.sliceDoc(word.to, word.to + 1) !== "(") return null;
  const name = state.sliceDoc(word.from, word.to).toLowerCase();
  const help = (await language())?.functions.find((each) => each.name === name)?.help;
  if (!help) return null;
  const dom = Object.assign(document.createElement("div"), { className: "help", textContent: brief(help) });
  return { pos: word.from, end: word.to, create: () => ({ dom }) };
});
