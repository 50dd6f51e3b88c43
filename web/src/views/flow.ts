// The choice of a function, and its graph.
import { ask, refresher } from "../client";
import { byId, counted, notice } from "../dom";
import { BLOCKS_IN_PART, partName } from "../graph_metrics";
import type { Drawing } from "../worker/graph";
import { draw } from "./drawing";

/** In percent. A graph starts as wide as its pane, unless that makes it too small to read. */
const LEAST_FIRST_ZOOM = 40;

const functionChoice = byId("function", HTMLSelectElement);
const partChoice = byId("part", HTMLSelectElement);
const zoom = byId("zoom", HTMLInputElement);
const pane = byId("graph", HTMLElement);
let shown: { key: string; picture: SVGElement; width: number } | undefined;

/** Keeps the choice if it is still there. */
function offer(choice: HTMLSelectElement, options: HTMLOptionElement[], otherwise: number): void {
  const { value } = choice;
  const kept = options.findIndex((option) => option.value === value);
  choice.replaceChildren(...options);
  choice.selectedIndex = kept < 0 ? otherwise : kept;
}

function offerParts(blockCount: number): void {
  const parts = [];
  for (let start = 0; start < blockCount; start += BLOCKS_IN_PART)
    parts.push(new Option(partName(start, blockCount)));
  offer(partChoice, parts, 0);
  byId("part-label", HTMLElement).hidden = parts.length < 2;
}

async function layOutChosen(): Promise<Drawing> {
  const functions = await ask("functions");
  const options = functions.map(
    ({ index, name, blockCount }) =>
      new Option(`${name} (${counted(blockCount, "block")})`, [index, name].join()),
  );
  const entryPoint = functions.findIndex((candidate) => candidate.isEntryPoint);
  offer(functionChoice, options, Math.max(entryPoint, 0));
  const chosen = functions[functionChoice.selectedIndex];
  offerParts(chosen?.blockCount ?? 0);
  if (!chosen || chosen.error) throw new Error(chosen?.error ?? "no function has a body");
  return ask("graph", chosen.index, partChoice.selectedIndex);
}

function applyZoom(): void {
  shown?.picture.setAttribute("width", String((shown.width * zoom.valueAsNumber) / 100));
}

function zoomAroundMiddle(): void {
  const across = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
  const down = pane.scrollTop && (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight;
  applyZoom();
  pane.scrollLeft = across * pane.scrollWidth - pane.clientWidth / 2;
  pane.scrollTop = down * pane.scrollHeight - pane.clientHeight / 2;
}

function show(drawing: Drawing | Error, goTo: (line: number) => void): void {
  if (drawing instanceof Error) {
    pane.replaceChildren(notice(`There is no graph: ${drawing.message}`));
    return;
  }
  const key = [functionChoice.value, partChoice.selectedIndex].join();
  const isAnother = key !== shown?.key;
  shown = { key, picture: draw(drawing, goTo), width: drawing.width };
  const fitting = Math.floor((100 * pane.clientWidth) / drawing.width);
  if (isAnother) zoom.valueAsNumber = Math.min(Math.max(fitting, LEAST_FIRST_ZOOM), 100);
  applyZoom();
  pane.replaceChildren(shown.picture);
  const first = (((drawing.boxes[0]?.x ?? 0) - drawing.left) * zoom.valueAsNumber) / 100;
  if (isAnother) pane.scrollTo(first - pane.clientWidth / 2, 0);
}

/** For a new module. */
export function forgetFunction(): void {
  functionChoice.replaceChildren();
  partChoice.replaceChildren();
  shown = undefined;
}

/** Gives the function that refreshes the view. */
export function startFlow(goTo: (line: number) => void): () => void {
  const refresh = refresher(pane, layOutChosen, (drawing) => {
    show(drawing, goTo);
  });
  functionChoice.addEventListener("change", () => {
    partChoice.replaceChildren();
    refresh();
  });
  partChoice.addEventListener("change", refresh);
  zoom.addEventListener("input", zoomAroundMiddle);
  return refresh;
}
