// What the worker, which lays out a graph, and the page, which draws it, have to agree on.

// In pixels.
export const FONT_SIZE = 11.5;
export const CHARACTER_WIDTH = 7;
export const ROW_HEIGHT = 16;
export const BOX_PADDING = 8;

/** A larger graph is slow to lay out and too large to read, so a long function comes in parts. */
export const BLOCKS_IN_PART = 100;

/** Names the part that holds the block at a position, as in "101 to 200". */
export function partName(position: number, blockCount: number): string {
  const start = position - (position % BLOCKS_IN_PART);
  return [start + 1, Math.min(start + BLOCKS_IN_PART, blockCount)].join(" to ");
}
