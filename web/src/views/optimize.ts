// The module before and after optimization.
import { Change, MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { ask, refresher } from "../client";
import { byId, counted, download, html, notice } from "../dom";
import { assemblyView } from "../editor/syntax";
import type { Comparison } from "../worker/comparison";
import { chosenChecks } from "./findings";

const savings = byId("savings", HTMLElement);
const pane = byId("comparison", HTMLElement);
const downloadButton = byId("download", HTMLButtonElement);
let shown: { comparison: Comparison; view: MergeView } | undefined;

function optimize(): Promise<Comparison> {
  const isOn = (id: string) => byId(id, HTMLInputElement).checked;
  downloadButton.disabled = true;
  return ask("optimize", {
    ...chosenChecks(),
    recipe: byId("recipe", HTMLSelectElement).value as "speed" | "size",
    keepIds: isOn("keep-ids"),
    keepBindings: isOn("keep-bindings"),
    legalize: isOn("legalize"),
  });
}

function summaryOf({ sizeBefore, module, tally, differences }: Comparison): HTMLElement[] {
  const growth = Math.round((100 * module.length) / sizeBefore - 100);
  const change = `${String(Math.abs(growth))}% ${growth > 0 ? "larger" : "smaller"}`;
  const done = Object.entries(tally)
    .filter(([, count]) => count)
    .map(([name, count]) => `${name.replaceAll("-", " ")}: ${count.toLocaleString("en")}`);
  if (!differences) done.push("too many lines differ to mark them");
  const side = (title: string, size: number, ...rest: HTMLElement[]) =>
    html("div.title", html("strong", title), html("span", counted(size, "byte")), ...rest);
  return [
    html("p.faint", done.join(" · ") || "Nothing was changed."),
    side("Before", sizeBefore),
    side("After", module.length, html("span.badge", change)),
  ];
}

function sideBySide({ before, after, differences = [] }: Comparison): MergeView {
  const side = (doc: string, label: string) => ({
    doc,
    extensions: [assemblyView(label), EditorState.readOnly.of(true)],
  });
  return new MergeView({
    a: side(before, "Before"),
    b: side(after, "After"),
    parent: pane,
    highlightChanges: false,
    collapseUnchanged: differences.length ? { margin: 3, minSize: 8 } : undefined,
    diffConfig: { override: () => differences.map((difference) => new Change(...difference)) },
  });
}

function show(comparison: Comparison | Error): void {
  shown?.view.destroy();
  shown = undefined;
  if (comparison instanceof Error) {
    savings.replaceChildren(notice(`The module cannot be optimized: ${comparison.message}`));
    return;
  }
  savings.replaceChildren(...summaryOf(comparison));
  shown = { comparison, view: sideBySide(comparison) };
  downloadButton.disabled = false;
}

export const refreshOptimize = refresher(pane, optimize, show);

byId("recipe-form", HTMLFormElement).addEventListener("change", refreshOptimize);
downloadButton.addEventListener("click", () => {
  if (shown) download(shown.comparison.module, shown.comparison.name, ".opt.spv");
});
