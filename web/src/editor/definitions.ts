// Shows where an id is defined, and goes there.
import type { Line, Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { button, html } from "../dom";

const MOST_SHOWN_CHARACTERS = 160;

function idAt(doc: Text, position: number) {
  const line = doc.lineAt(position);
  for (const { 0: name, index } of line.text.matchAll(/%[^\s;"=]+/g)) {
    const from = line.from + index;
    if (from <= position && position <= from + name.length)
      return { name, from, to: from + name.length };
  }
}

/** Strings and comments are matched only to be passed over. */
function definitionOf(doc: Text, name: string): Line | undefined {
  const pattern = /"[^"\\]*(?:\\[^][^"\\]*)*"|;.*|(%[^\s;"=]+)\s*=/g;
  for (const match of doc.toString().matchAll(pattern))
    if (match[1] === name) return doc.lineAt(match.index);
}

export function goToLine(view: EditorView, number: number): void {
  const { doc } = view.state;
  const line = doc.line(Math.min(number, doc.lines));
  const anchor = line.to - line.text.trimStart().length;
  const effects = EditorView.scrollIntoView(line.from, { y: "center" });
  view.dispatch({ selection: { anchor }, effects });
  view.focus();
}

function goToDefinition(view: EditorView, position: number | null): boolean {
  const id = position === null ? undefined : idAt(view.state.doc, position);
  const line = id && definitionOf(view.state.doc, id.name);
  if (line) goToLine(view, line.number);
  return !!line;
}

const onHover = hoverTooltip(
  (view, position) => {
    const { doc } = view.state;
    const id = idAt(doc, position);
    const line = id && definitionOf(doc, id.name);
    if (!line || line.number === doc.lineAt(position).number) return null;
    const dom = button(
      "definition",
      () => {
        goToLine(view, line.number);
      },
      html("code", line.text.trim().slice(0, MOST_SHOWN_CHARACTERS)),
      html("span.link", `Go to line ${String(line.number)}`),
    );
    return { pos: id.from, end: id.to, above: true, create: () => ({ dom }) };
  },
  { hideOnChange: true },
);

export const definitions = [
  onHover,
  keymap.of([
    { key: "Mod-Enter", run: (view) => goToDefinition(view, view.state.selection.main.head) },
  ]),
  EditorView.domEventHandlers({
    mousedown: (event, view) =>
      (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event)),
  }),
];
