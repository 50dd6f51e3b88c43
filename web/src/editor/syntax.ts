// Highlights assembly, and holds what the editor and the two sides of a comparison share.
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { StringStream } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

interface State {
  inString: boolean;
  hasOpcode: boolean;
}

const tokens: [RegExp, string][] = [
  [/^;.*/, "comment"],
  [/^%[^\s;"=]*/, "variableName"],
  [/^Op[A-Z]\w*/, "keyword"],
  [/^!?[-+]?\.?\d[\w.+-]*/, "number"],
  [/^[A-Za-z_][\w.]*/, "atom"],
];

function readString(stream: StringStream, state: State): string {
  let character;
  while ((character = stream.next()) && character !== '"') if (character === "\\") stream.next();
  // After a long jump, highlighting starts afresh, perhaps inside a string. Its closing quote must
  // not then open one, so only a string that follows an opcode goes on to the next line.
  state.inString = !character && (state.inString || state.hasOpcode);
  return "string";
}

const assembly = StreamLanguage.define<State>({
  startState: () => ({ inString: false, hasOpcode: false }),
  token(stream, state) {
    if (stream.sol()) state.hasOpcode = false;
    if (state.inString || stream.eat('"')) return readString(stream, state);
    if (stream.eatSpace()) return null;
    const kind = tokens.find(([pattern]) => stream.match(pattern))?.[1];
    if (!kind) stream.next();
    if (kind === "keyword") state.hasOpcode = true;
    return kind ?? null;
  },
  languageData: { commentTokens: { line: ";" } },
});

export function assemblyView(label: string): Extension {
  return [
    assembly,
    syntaxHighlighting(classHighlighter),
    lineNumbers(),
    highlightSpecialChars(),
    // A carriage return in a module's string has to survive editing.
    EditorState.lineSeparator.of("\n"),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
