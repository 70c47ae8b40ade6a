import { acceptCompletion, closeBrackets, closeBracketsKeymap, closeCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { completion, functionHelp } from "./completion";
import { hiveQl } from "./language";
import type { Answer, Scope } from "./runs";
import { currentTab, type Tab, tabs, updateTab } from "./tabs";
import { theme } from "./theme";

/** Each tab keeps its cursor and its undo history, also while another view is shown. */
const states = new Map<string, EditorState>();

/** The CodeMirror view that shows the current tab's text. */
export class SqlEditor {
  private view: EditorView | undefined;
  private tabId = "";

  /** Returns what takes it down again. */
  mount(host: HTMLElement) {
    // In a shadow root CodeMirror needs no <style> element, which the Content-Security-Policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const view = new EditorView({ parent: root, root });
    this.view = view;
    if (currentTab.value) this.show(currentTab.value);
    // Not on a phone, whose keyboard would come up, nor if the user has gone elsewhere while this was loading.
    if (matchMedia("(pointer: fine)").matches && document.activeElement?.matches("body, nav a")) view.focus();
    return () => {
      states.set(this.tabId, view.state);
      view.destroy();
    };
  }

  show(tab: Tab) {
    const { view } = this;
    // A render can lag behind the keys, so the text comes from the signal.
    const sql = tabs.value.find(({ id }) => id === tab.id)?.sql;
    if (!view || sql === undefined) return;
    if (tab.id !== this.tabId) {
      states.set(this.tabId, view.state);
      this.tabId = tab.id;
      view.setState(states.get(tab.id) ?? newState(tab.id, sql));
    }
    if (view.state.doc.toString() !== sql)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: sql } });
  }

  focus() {
    this.view?.focus();
  }

  insert(text: string) {
    this.view?.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
  }

  stopCompleting() {
    if (this.view) closeCompletion(this.view);
  }

  scope(): Scope {
    const selection = this.view?.state.selection.main;
    return !selection || selection.empty ? { cursor: selection?.head } : { from: selection.from, to: selection.to };
  }

  markError(answer: Answer | undefined) {
    const error = this.errorOf(answer);
    this.view?.dispatch(setDiagnostics(this.view.state, error ? [error] : []), {
      effects: error ? EditorView.scrollIntoView(error.from) : [],
    });
  }

  goToError(answer: Answer | undefined) {
    const error = this.errorOf(answer);
    if (error) this.view?.dispatch({ selection: { anchor: error.from }, scrollIntoView: true });
    this.focus();
  }

  /** The place of a run's error, as long as the text is the one that ran. */
  private errorOf(answer: Answer | undefined): Diagnostic | undefined {
    const statement = answer?.run?.statements.find(({ state }) => state === "failed");
    if (!answer || !statement?.error || answer.text !== this.view?.state.doc.toString()) return undefined;
    const { message, hint, from, to } = statement.error;
    const place = (offset: number) => Math.min(answer.text.length, answer.base + offset);
    return {
      severity: "error",
      from: place(from ?? statement.from),
      to: place(to ?? from ?? statement.to),
      message: hint ? `${message}\n${hint}` : message,
    };
  }
}

/**
 * Chrome gives text that is typed over a selection the selection's colour, as an inline style, and then reports that
 * as a breach of the Content-Security-Policy. Brackets and quotes are left alone, since they wrap the selection.
 */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || /^[([{'"`]$/.test(data) || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function newState(tabId: string, sql: string): EditorState {
  const doc = EditorState.create({ doc: sql }).doc;
  return EditorState.create({
    doc,
    selection: { anchor: doc.length },
    extensions: [
      hiveQl,
      theme,
      lineNumbers(),
      EditorView.lineWrapping,
      highlightActiveLineGutter(),
      drawSelection(),
      history(),
      bracketMatching(),
      closeBrackets(),
      typingOverSelection,
      search({ top: true }),
      highlightSelectionMatches(),
      completion,
      functionHelp,
      tooltips({ position: "fixed" }),
      placeholder("SELECT … FROM …"),
      // Tab only completes, so that it also leads out of the editor.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Query", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) updateTab(tabId, { sql: update.state.doc.toString() });
      }),
    ],
  });
}
