// Joins the editor, the worker and the views.
import { EditorView } from "@codemirror/view";
import { ask, refresher } from "./client";
import { byId, download } from "./dom";
import { goToLine } from "./editor/definitions";
import { editorState } from "./editor/editor";
import { mark } from "./editor/marks";
import { startOpening } from "./opening";
import "./styles/page.css";
import "./styles/editor.css";
import "./styles/views.css";
import { refreshBindings } from "./views/bindings";
import { chosenChecks, showFindings, showNoFindings, startChecks, verdict } from "./views/findings";
import { forgetFunction, startFlow } from "./views/flow";
import { refreshOptimize } from "./views/optimize";
import { startTabs } from "./views/tabs";
import type { Content } from "./worker/subject";

const TYPING_PAUSE_MILLISECONDS = 200;

const editor = new EditorView({ parent: byId("editor", HTMLElement) });
const saveButton = byId("save", HTMLButtonElement);
let origin: Omit<Content, "text"> = { name: "" };
let typingTimer: number | undefined;

function warn(text: string): void {
  byId("alert", HTMLElement).textContent = text;
}

function goTo(line: number): void {
  goToLine(editor, line);
}

// Only the view that shows is computed. The findings always are, for the marks in the editor.
const refreshers: Partial<Record<string, () => void>> = {
  bindings: refreshBindings,
  flow: startFlow(goTo),
  optimize: refreshOptimize,
};

function refreshView(): void {
  refreshers[document.body.dataset.view ?? ""]?.();
}

const analyze = refresher(
  verdict,
  () => ask("analyze", { ...origin, text: editor.state.doc.toString() }, chosenChecks()),
  (analysis) => {
    if (typingTimer) {
      verdict.ariaBusy = "true"; // the text has changed since
      return;
    }
    saveButton.disabled = !editor.state.doc.length;
    refreshView();
    if (analysis instanceof Error) {
      showNoFindings(analysis.message);
      return;
    }
    mark(editor, analysis);
    if (editor.state.doc.length) showFindings(analysis, goTo);
    else showNoFindings("There is no module yet.");
  },
);

function analyzeNow(): void {
  clearTimeout(typingTimer);
  typingTimer = undefined;
  analyze();
}

function onEdit(): void {
  origin = { name: origin.name };
  warn("");
  verdict.ariaBusy = "true";
  clearTimeout(typingTimer);
  typingTimer = setTimeout(analyzeNow, TYPING_PAUSE_MILLISECONDS);
}

function open({ name, text, binary }: Content): void {
  origin = { name, binary };
  warn("");
  byId("file-name", HTMLElement).textContent = name;
  editor.setState(editorState(text, onEdit));
  editor.scrollDOM.scrollTo(0, 0);
  if (!text) editor.focus();
  forgetFunction();
  analyzeNow();
}

async function save(): Promise<void> {
  if (typingTimer) analyzeNow();
  download(await ask("binary", chosenChecks()), origin.name, ".spv");
}

function warnOf(what: string): (error: unknown) => void {
  return (error) => {
    warn(`${what}: ${(error as Error).message}`);
  };
}

saveButton.addEventListener("click", () => void save().catch(warnOf("The text does not assemble")));
startTabs((view) => {
  document.body.dataset.view = view;
  refreshView();
});
startChecks(analyzeNow).then(() => {
  startOpening(open, warn);
}, warnOf("The library did not load"));
