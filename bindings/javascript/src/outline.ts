// Reads the rows that native/outline.c writes.
import type { Row } from "./bridge.js";
import type { Outline } from "./results.js";

type Text = string | null;

type OutlineRow =
  | ["lines", ...lines: number[]]
  | ["source", instruction: number, file: Text, line: number, column: number, text: Text]
  | ["function", id: number, name: Text, instruction: number, isEntry: number, error: Text]
  | ["block", number, number, number, number, number, number, ...successors: number[]];

export function readOutline(rows: Row[]): Outline {
  const outline: Outline = { lines: [], sources: [], functions: [] };
  for (const row of rows as OutlineRow[]) {
    if (row[0] === "lines") {
      [, ...outline.lines] = row;
    } else if (row[0] === "source") {
      const [, instruction, file, line, column, text] = row;
      const source = line ? { file, line, column: column || null, text } : null;
      outline.sources.push({ instruction, source });
    } else if (row[0] === "function") {
      const [, id, name, instruction, isEntry, error] = row;
      outline.functions.push({ id, name, instruction, entry_point: !!isEntry, error, blocks: [] });
    } else {
      const [, label, first, last, reachable, merge, continueTarget, ...successors] = row;
      outline.functions.at(-1)?.blocks.push({
        label,
        first,
        last,
        reachable: !!reachable,
        merge: merge || null,
        continue_target: continueTarget || null,
        successors,
      });
    }
  }
  return outline;
}
