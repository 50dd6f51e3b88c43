// Cuts a block's memory into the spans of bytes that its picture shows.
import type { Member } from "spvkit";

/** Later elements are alike, so they are one span. */
const SHOWN_ELEMENTS = 2;
/** Past this many spans, members are no longer taken apart. */
const MOST_SPANS = 200;

export interface Span {
  offset: number;
  size: number;
  label: string;
  kind: "data" | "repeat" | "padding";
  /** Which of the block's own members it belongs to. */
  member?: number;
}

/** A member at its place in the block, with `depth` of its array's indices chosen. */
interface Part {
  member: Member;
  offset: number;
  label: string;
  depth: number;
}

function addArray(spans: Span[], part: Part, length: number, stride: number): void {
  const shown = length === SHOWN_ELEMENTS + 1 ? length : Math.min(length || 1, SHOWN_ELEMENTS);
  for (let index = 0; index < shown; index++) {
    const label = `${part.label}[${String(index)}]`;
    const offset = part.offset + index * stride;
    addPart(spans, { ...part, offset, label, depth: part.depth + 1 });
  }
  if (shown === length) return;
  spans.push({
    offset: part.offset + shown * stride,
    size: length ? (length - shown) * stride : stride,
    label: `${part.label}[${String(shown)}…${length ? String(length - 1) : ""}]`,
    kind: "repeat",
  });
}

function addPart(spans: Span[], { member, offset, label, depth }: Part): void {
  const { array, width, rows, columns } = member.data_type;
  const level = array[depth];
  const add = (at: number, size: number, name: string) =>
    spans.push({ offset: at, size, label: name, kind: "data" });
  if (spans.length > MOST_SPANS) {
    add(offset, array[depth - 1]?.stride ?? member.size, label);
  } else if (level) {
    addArray(spans, { member, offset, label, depth }, level.length, level.stride);
  } else if (member.members) {
    for (const [index, inner] of member.members.entries()) {
      const name = `${label}.${nameOf(inner, index)}`;
      addPart(spans, { member: inner, offset: offset + inner.offset, label: name, depth: 0 });
    }
  } else if (member.matrix_stride) {
    const [lines, length, word] = member.row_major
      ? [rows, columns, "row"]
      : [columns, rows, "column"];
    for (let index = 0; index < Math.min(lines, MOST_SPANS); index++)
      add(
        offset + index * member.matrix_stride,
        (length * width) / 8,
        `${label}, ${word} ${String(index)}`,
      );
  } else {
    add(offset, (rows * columns * width) / 8, label);
  }
}

export function nameOf(member: Member, index: number): string {
  return member.name || `member ${String(index)}`;
}

/** In the order of their offsets, with every gap as padding. In an invalid block they may overlap. */
export function spansOf(members: Member[]): Span[] {
  const spans: Span[] = [];
  for (const [index, member] of members.entries()) {
    const first = spans.length;
    addPart(spans, { member, offset: member.offset, label: nameOf(member, index), depth: 0 });
    for (const span of spans.slice(first)) span.member = index;
  }
  let end = 0;
  return spans
    .filter((span) => span.size > 0)
    .sort((a, b) => a.offset - b.offset)
    .flatMap((span): Span[] => {
      const gap: Span = { offset: end, size: span.offset - end, label: "padding", kind: "padding" };
      end = Math.max(end, span.offset + span.size);
      return gap.size > 0 ? [gap, span] : [span];
    });
}
