import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, placeholder } from "@codemirror/view";
import { definitions } from "./definitions";
import { marks } from "./marks";
import { assemblyView } from "./syntax";

/** As in the command, CRLF or CR is LF if every line ends so. */
export function withPlainLineEnds(text: string): string {
  return /(?<!\r)\n/.test(text) ? text : text.replace(/\r\n?/g, "\n");
}

export function editorState(doc: string, onEdit: () => void): EditorState {
  const extensions = [
    assemblyView("Assembly"),
    definitions,
    marks,
    history(),
    highlightActiveLine(),
    placeholder("Paste SPIR-V assembly here, or drop a module on the page."),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    keymap.of([{ key: "F8", run: nextDiagnostic }]),
    EditorView.clipboardInputFilter.of(withPlainLineEnds),
    // The page opens a dropped file, so the editor must not insert it.
    EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onEdit();
    }),
  ];
  return EditorState.create({ doc, extensions });
}
