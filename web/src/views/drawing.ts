// Turns a graph that has been laid out into SVG.
import type { Point } from "@dagrejs/dagre";
import { svg } from "../dom";
import { BOX_PADDING, FONT_SIZE, ROW_HEIGHT } from "../graph_metrics";
import type { Arrow, Box, Drawing } from "../worker/graph";

function boxOf({ x, y, width, height, rows, kind, line }: Box, goTo: (line: number) => void) {
  const [left, top] = [x - width / 2, y - height / 2];
  const texts = rows.map((row, index) =>
    svg("text", { x: left + BOX_PADDING, y: top + BOX_PADDING + (index + 0.5) * ROW_HEIGHT }, row),
  );
  const frame = svg("rect", { x: left, y: top, width, height, rx: 6 });
  if (!line) return svg("g", { class: `box ${kind}` }, frame, ...texts);
  const box = svg("g", { class: `box ${kind}`, role: "link", tabindex: 0 }, frame, ...texts);
  box.addEventListener("click", () => {
    goTo(line);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the editor, which now has the focus, would take the key
    goTo(line);
  });
  return box;
}

/** Rounds each corner, by curving between the middles of the segments that meet there. */
function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (!index || !next) return [index ? "L" : "M", x, y];
    return ["Q", x, y, (x + next.x) / 2, (y + next.y) / 2];
  });
  return steps.flat().join(" ");
}

function arrowOf({ kind, points, text, x = 0, y = 0 }: Arrow): SVGElement {
  const path = svg("path", { d: curveThrough(points), "marker-end": "url(#arrowhead)" });
  return svg("g", { class: `arrow ${kind}` }, path, text && svg("text", { x, y }, text));
}

export function draw(drawing: Drawing, goTo: (line: number) => void): SVGElement {
  const head = {
    id: "arrowhead",
    refX: 6,
    refY: 3,
    markerWidth: 6,
    markerHeight: 6,
    orient: "auto",
  };
  return svg(
    "svg",
    { viewBox: [drawing.left, 0, drawing.width, drawing.height].join(" "), "font-size": FONT_SIZE },
    svg("marker", head, svg("path", { d: "M0 0 L6 3 L0 6 Z" })),
    ...drawing.arrows.map(arrowOf),
    ...drawing.boxes.map((box) => boxOf(box, goTo)),
  );
}
