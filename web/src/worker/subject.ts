// The module that the page shows, and how its instructions map to the lines of the editor.
import { SpvkitError } from "spvkit";
import type { Finding, Outline, Report, Shader, Spvkit, ValidateOptions } from "spvkit";

export interface Content {
  name: string;
  text: string;
  /** A binary is judged by its own bytes until its text is edited: it may be damaged. */
  binary?: Uint8Array<ArrayBuffer>;
}

/** A finding, with its place in the editor. */
export interface Remark extends Finding {
  line: number | undefined;
  noteLines: (number | undefined)[];
  /** What its rule demands, and where that is written. */
  explanation: string;
}

/** A line of the shader, and the line of the editor to show it on. */
export type SourceLine = [line: number, text: string];

export interface Analysis extends Omit<Report, "findings"> {
  remarks: Remark[];
  sourceLines: SourceLine[];
}

export function readFile(spvkit: Spvkit, file: File): Content {
  const reader = new FileReaderSync();
  const binary = new Uint8Array(reader.readAsArrayBuffer(file));
  const { name } = file;
  if (spvkit.formOf(binary) === "assembly") return { name, text: reader.readAsText(file) };
  return { name, binary, text: spvkit.disassemble(binary, { recover: true }) };
}

/** A disassembly has an instruction on each line that is neither a comment nor inside a string. */
function instructionLines(disassembly: string): number[] {
  const starts = [];
  let line = 1;
  const pattern = /"[^"\\]*(?:\\[^][^"\\]*)*"|;[^\n]*|\n *(?=([^;\n])?)/g;
  for (const [piece, opening] of disassembly.matchAll(pattern)) {
    line += piece.split("\n").length - 1;
    if (opening) starts.push(line);
  }
  return starts;
}

function outlineOf(spvkit: Spvkit, source: Shader): Outline | SpvkitError {
  try {
    return spvkit.outline(source);
  } catch (error) {
    if (error instanceof SpvkitError) return error;
    throw error;
  }
}

export class Subject {
  readonly content: Content;
  readonly source: Shader;
  readonly #spvkit: Spvkit;
  readonly #outline: Outline | SpvkitError;
  readonly #starts: number[];
  #texts?: string[];

  constructor(spvkit: Spvkit, content: Content) {
    this.#spvkit = spvkit;
    this.content = content;
    this.source = { name: content.name, data: content.binary ?? content.text };
    this.#outline = outlineOf(spvkit, this.source);
    if (content.binary) this.#starts = instructionLines(content.text);
    else this.#starts = this.#outline instanceof Error ? [] : this.#outline.lines;
  }

  get outline(): Outline {
    if (this.#outline instanceof Error) throw this.#outline;
    return this.#outline;
  }

  lineOf(instruction: number | null): number | undefined {
    return this.#starts[(instruction ?? 0) - 1];
  }

  /** The instruction's first line, as the editor has it. */
  textOf(instruction: number): string {
    this.#texts ??= this.content.text.split("\n");
    return this.#texts[(this.lineOf(instruction) ?? 0) - 1]?.trim() ?? "";
  }

  /** How the text spells the id that an instruction defines. */
  idOf(instruction: number, id: number): string {
    return /^%[^\s=]+/.exec(this.textOf(instruction))?.[0] ?? `%${String(id)}`;
  }

  /** Those that have a body, with their places in the outline. */
  functions() {
    return this.outline.functions
      .map(({ id, name, instruction, entry_point, error, blocks }, index) => ({
        index,
        name: name ?? this.idOf(instruction, id),
        isEntryPoint: entry_point,
        error,
        blockCount: blocks.length,
      }))
      .filter(({ error, blockCount }) => error ?? blockCount);
  }

  analyze(checks: ValidateOptions): Analysis {
    const { findings, ...report } = this.#spvkit.validate(this.source, checks);
    const remarks = findings.map((finding) => this.#remarkOf(finding));
    return { ...report, remarks, sourceLines: this.#sourceLines() };
  }

  #remarkOf(finding: Finding): Remark {
    const { summary, reference } = this.#spvkit.explain(finding.rule);
    return {
      ...finding,
      line: finding.assembly?.line ?? this.lineOf(finding.instruction),
      noteLines: finding.notes.map((note) => this.lineOf(note.instruction)),
      explanation: `${summary} (${reference})`,
    };
  }

  /** A line of the shader goes beside the first instruction of each run that comes from it. */
  #sourceLines(): SourceLine[] {
    const sources = this.#outline instanceof Error ? [] : this.#outline.sources;
    const shown: SourceLine[] = [];
    let last = "";
    for (const [index, { instruction, source }] of sources.entries()) {
      const line = this.lineOf(instruction + 1);
      if (!source || !line || sources[index + 1]?.instruction === instruction + 1) continue;
      const place = `${source.file ?? "line"}:${String(source.line)}`;
      const text = source.text?.trim();
      if (place !== last) shown.push([line, text ? `${String(source.line)}: ${text}` : place]);
      last = place;
    }
    return shown;
  }
}
