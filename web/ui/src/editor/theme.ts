import { EditorView } from "@codemirror/view";

/** The page's style sheet does not reach into the editor's shadow root, but its variables do. */
export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "8px 0" },
  ".cm-cursor": { borderLeft: "2px solid var(--text)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "38px", paddingRight: "8px" },
  ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  ".cm-selectionMatch, .cm-searchMatch, &.cm-focused .cm-matchingBracket": { background: "var(--pressed)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--focus)" },
  ".variable": { boxShadow: "inset 0 -2px var(--accent)" },
  ".cm-lintRange-error": {
    background: "color-mix(in srgb, var(--danger) 10%, transparent)",
    textDecoration: "underline wavy var(--danger)",
    textUnderlineOffset: "4px",
    textDecorationSkipInk: "none",
  },
  ".cm-tooltip": {
    background: "var(--raised)",
    border: "1px solid var(--line)",
    borderRadius: "8px",
    boxShadow: "var(--shadow)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "16em", padding: "4px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { display: "flex", padding: "4px 8px", borderRadius: "4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-soft)", color: "var(--text)" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-completionDetail": {
    marginLeft: "auto",
    paddingLeft: "24px",
    color: "var(--muted)",
    font: "12px/1.4 var(--sans)",
  },
  ".cm-tooltip.cm-completionInfo, .help, .cm-diagnostic": {
    maxWidth: "min(420px, 90vw)",
    padding: "8px 12px",
    font: "13px/1.5 var(--sans)",
    whiteSpace: "pre-wrap",
  },
  ".cm-diagnostic-error": { border: "none" },
  ".cm-panels": { background: "var(--page)", color: "var(--text)", borderColor: "var(--line)" },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
  ".cm-textfield, .cm-button": {
    background: "var(--surface)",
    border: "1px solid var(--edge)",
    borderRadius: "4px",
    fontSize: "12px",
  },
});
