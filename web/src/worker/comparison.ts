// Optimizes the module, and matches the lines of its text before and after.
import { diffLines } from "diff";
import type { Optimized, OptimizeOptions, Spvkit } from "spvkit";
import type { Subject } from "./subject";

const MOST_MATCHING_MILLISECONDS = 1000;

/** Offsets into the two texts. */
export type Difference = [fromBefore: number, toBefore: number, fromAfter: number, toAfter: number];

export interface Comparison extends Optimized {
  name: string;
  sizeBefore: number;
  before: string;
  after: string;
  /** Missing if the texts differ too much to be matched in good time. */
  differences?: Difference[];
}

function differencesOf(before: string, after: string): Difference[] | undefined {
  const pieces = diffLines(before, after, { timeout: MOST_MATCHING_MILLISECONDS });
  let [inBefore, inAfter] = [0, 0];
  return pieces?.flatMap(({ added, removed, value }): Difference[] => {
    const [fromBefore, fromAfter] = [inBefore, inAfter];
    if (!added) inBefore += value.length;
    if (!removed) inAfter += value.length;
    return added || removed ? [[fromBefore, inBefore, fromAfter, inAfter]] : [];
  });
}

export function compare(spvkit: Spvkit, subject: Subject, options: OptimizeOptions): Comparison {
  const optimized = spvkit.optimize(subject.source, options);
  const { name } = subject.content;
  const original = spvkit.binaryOf(subject.source, options);
  const before = spvkit.disassemble(original, { noIndent: true });
  const after = spvkit.disassemble(optimized.module, { noIndent: true });
  const differences = differencesOf(before, after);
  return { ...optimized, name, sizeBefore: original.length, before, after, differences };
}
