// What an analysis adds to the text: findings, and the shader's lines. Both move with edits.
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import type { Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";
import type { Analysis, Remark } from "../worker/subject";

const setSourceLines = StateEffect.define<DecorationSet>();

const sourceLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) =>
    effects.find((effect) => effect.is(setSourceLines))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export const marks = [sourceLines, lintGutter()];

function diagnosticsOf(doc: Text, remark: Remark): Diagnostic[] {
  if (!remark.line || remark.line > doc.lines) return [];
  const { from, to, text } = doc.line(remark.line);
  const indent = text.length - text.trimStart().length;
  const start = Math.min(from + Math.max(indent, (remark.assembly?.column ?? 1) - 1), to);
  const { severity, message, rule } = remark;
  return [{ from: start, to, severity, message, source: rule }];
}

/** The analysis has to be that of the editor's present text. */
export function mark(view: EditorView, analysis: Analysis): void {
  const { doc } = view.state;
  const diagnostics = analysis.remarks.flatMap((remark) => diagnosticsOf(doc, remark));
  const shown = analysis.sourceLines.map(([line, text]) =>
    Decoration.line({ attributes: { "data-source": text } }).range(doc.line(line).from),
  );
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: setSourceLines.of(Decoration.set(shown)),
  });
}
