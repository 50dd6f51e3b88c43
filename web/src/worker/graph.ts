// Lays out a function's blocks with dagre. The page only draws the result.
import { Graph, layout } from "@dagrejs/dagre";
import type { EdgeLabel, GraphLabel, NodeLabel, Point } from "@dagrejs/dagre";
import type { FlowBlock } from "spvkit";
import {
  BLOCKS_IN_PART,
  BOX_PADDING,
  CHARACTER_WIDTH,
  partName,
  ROW_HEIGHT,
} from "../graph_metrics";
import type { Subject } from "./subject";

const MARGIN = 16;
const MOST_ROWS = 5;
const MOST_CHARACTERS = 34;

interface Contents {
  /** The first is the title. */
  rows: string[];
  kind: "reachable" | "unreachable" | "elsewhere";
  line?: number;
}

export interface Box extends Contents, Point {
  width: number;
  height: number;
}

interface Link {
  kind: "branch" | "back" | "merge" | "continue";
  text?: string;
}

export interface Arrow extends Link, Partial<Point> {
  points: Point[];
}

export interface Drawing {
  left: number;
  width: number;
  height: number;
  boxes: Box[];
  arrows: Arrow[];
}

function shortened(text: string): string {
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
}

function contentsOf(subject: Subject, block: FlowBlock): Contents {
  let body = [];
  for (let instruction = block.first + 1; instruction <= block.last; instruction++)
    body.push(subject.textOf(instruction));
  body = body.filter((text) => !/^Op(No)?Line\b| Debug(No)?(Line|Scope)\b/.test(text));
  if (body.length > MOST_ROWS) {
    const hidden = body.length - MOST_ROWS + 1;
    body.splice(2, hidden, `… ${String(hidden)} more`);
  }
  return {
    rows: [subject.idOf(block.first, block.label), ...body].map(shortened),
    kind: block.reachable ? "reachable" : "unreachable",
    line: subject.lineOf(block.first),
  };
}

function nodeOf(contents: Contents): NodeLabel & Contents {
  const characters = Math.max(...contents.rows.map((row) => row.length));
  return {
    ...contents,
    width: characters * CHARACTER_WIDTH + 2 * BOX_PADDING,
    height: contents.rows.length * ROW_HEIGHT + 2 * BOX_PADDING,
  };
}

/** The edges that close a cycle, in a depth-first walk from the first block. */
function backEdges(blocks: FlowBlock[]): Set<string> {
  const unseen = new Map(blocks.map((block) => [block.label, block]));
  const open = new Set<number>();
  const found = new Set<string>();
  function visit({ label, successors }: FlowBlock): void {
    unseen.delete(label);
    open.add(label);
    for (const successor of successors) {
      const block = unseen.get(successor);
      if (block) visit(block);
      else if (open.has(successor)) found.add([label, successor].join());
    }
    open.delete(label);
  }
  for (const block of unseen.values()) visit(block);
  return found;
}

function linksOf(subject: Subject, block: FlowBlock, back: Set<string>): Map<number, Link> {
  const links = new Map<number, Link>();
  if (block.merge) links.set(block.merge, { kind: "merge" });
  if (block.continue_target) links.set(block.continue_target, { kind: "continue" });
  const isChoice =
    block.successors.length === 2 && subject.textOf(block.last).startsWith("OpBranchConditional");
  for (const [index, successor] of block.successors.entries())
    links.set(successor, {
      kind: back.has([block.label, successor].join()) ? "back" : "branch",
      text: isChoice ? String(index === 0) : undefined,
    });
  return links;
}

type FlowGraph = Graph<GraphLabel, NodeLabel, EdgeLabel>;

function addEdge(graph: FlowGraph, from: string, to: string, link: Link): void {
  const room = link.text && { width: link.text.length * CHARACTER_WIDTH, height: ROW_HEIGHT };
  graph.setEdge(from, to, { ...link, ...room, labelpos: "c" });
}

/** An edge that is not drawn puts what follows a loop below its body, and not beside it. */
function orderLoop(graph: FlowGraph, header: FlowBlock): void {
  const [from, to] = [String(header.continue_target), String(header.merge)];
  if (graph.hasNode(from) && graph.hasNode(to) && !graph.hasEdge(from, to))
    graph.setEdge(from, to, { weight: 2 });
}

/** The size that dagre gives leaves out the edges that run around the boxes. */
function drawingOf(graph: FlowGraph): Drawing {
  const boxes = graph.nodes().map((key) => graph.node(key)) as unknown as Box[];
  const labels = graph.edges().map((edge) => graph.edge(edge));
  const arrows = labels.filter((label) => "kind" in label) as unknown as Arrow[];
  const bends = arrows.flatMap((arrow) => arrow.points);
  const { width = 0, height = 0 } = graph.graph();
  const left = bends.reduce((least, { x }) => Math.min(least, x - MARGIN), 0);
  const right = bends.reduce((most, { x }) => Math.max(most, x + MARGIN), width);
  return { left, width: right - left, height, boxes, arrows };
}

/** A branch that leaves the part ends at a box that says where it goes. */
export function layOut(subject: Subject, index: number, part: number): Drawing {
  const all = subject.outline.functions[index]?.blocks ?? [];
  const blocks = all.slice(part * BLOCKS_IN_PART, (part + 1) * BLOCKS_IN_PART);
  const positions = new Map(all.map((block, position) => [block.label, position]));
  const graph: FlowGraph = new Graph();
  graph.setGraph({ nodesep: 24, ranksep: 36, edgesep: 16, marginx: MARGIN, marginy: MARGIN });
  for (const block of blocks)
    graph.setNode(String(block.label), nodeOf(contentsOf(subject, block)));
  const back = backEdges(blocks);
  for (const block of blocks)
    for (const [target, link] of linksOf(subject, block, back)) {
      let to = String(target);
      if (!graph.hasNode(to)) {
        if (link.kind !== "branch") continue;
        const title = `Blocks ${partName(positions.get(target) ?? 0, all.length)}`;
        to = [block.label, title].join();
        graph.setNode(to, nodeOf({ rows: [title], kind: "elsewhere" }));
      }
      addEdge(graph, String(block.label), to, link);
    }
  for (const block of blocks) orderLoop(graph, block);
  layout(graph);
  return drawingOf(graph);
}
