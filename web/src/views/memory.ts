// A block's memory as a picture with 16 bytes to a row, and its members as a table.
import type { Member } from "spvkit";
import { counted, html } from "../dom";
import { nameOf, spansOf } from "./spans";
import type { Span } from "./spans";

const ROW_BYTES = 16;
const COLOURS = 6;

function colourOf(member: number): string {
  return `colour-${String(member % COLOURS)}`;
}

/** The start of a span, its whole rows as one, and its end; each as an offset and a size. */
function* piecesOf({ offset, size }: Span): Generator<[number, number]> {
  const head = Math.min(size, (ROW_BYTES - (offset % ROW_BYTES)) % ROW_BYTES);
  const tail = (size - head) % ROW_BYTES;
  if (head) yield [offset, head];
  if (size > head + tail) yield [offset + head, size - head - tail];
  if (tail) yield [offset + size - tail, tail];
}

function cellOf(span: Span, offset: number, size: number): HTMLElement {
  const colour = span.member === undefined ? "" : `.${colourOf(span.member)}`;
  const text = size > ROW_BYTES ? `${span.label} · ${counted(size, "byte")}` : span.label;
  const pieces = text.split(/(?=\.)/).flatMap((piece) => [html("wbr"), piece]);
  const cell = html(`div.cell.${span.kind}${colour}`, ...pieces.slice(1));
  const [first, count] = [offset % ROW_BYTES, Math.min(size, ROW_BYTES)];
  cell.style.gridColumn = `${String(first + 2)} / span ${String(count)}`;
  cell.title = `${span.label}: ${counted(span.size, "byte")} at offset ${String(span.offset)}`;
  return cell;
}

function pictureOf(members: Member[]): HTMLElement {
  const ruler = ["+0", "+4", "+8", "+12"].map((text) => html("div.ruler", text));
  const picture = html("div.memory", html("div"), ...ruler);
  let [row, end] = [-1, 0];
  for (const span of spansOf(members))
    for (const [offset, size] of piecesOf(span)) {
      const start = offset - (offset % ROW_BYTES);
      if (start !== row || offset < end) picture.append(html("div.offset", String(start)));
      picture.append(cellOf(span, offset, size));
      [row, end] = [start, offset + size];
    }
  return picture;
}

function rowOf(member: Member, index: number): HTMLElement {
  const isOpenEnded = member.data_type.array[0]?.length === 0;
  return html(
    "tr",
    html(
      "td",
      html(`span.swatch.${colourOf(index)}`),
      nameOf(member, index),
      !member.used && html("span.faint", " unused"),
    ),
    html("td", member.type),
    html("td", String(member.offset)),
    html("td", isOpenEnded ? "runtime" : String(member.size)),
    html("td", String(member.padded_size - member.size)),
  );
}

export function memoryOf(members: Member[]): HTMLElement[] {
  const titles = ["Member", "Type", "Offset", "Size", "Gap after"].map((text) => html("th", text));
  const table = html("table.members", html("tr", ...titles));
  for (const [index, member] of members.entries()) table.append(rowOf(member, index));
  return [pictureOf(members), table];
}
