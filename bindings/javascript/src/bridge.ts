// The one place that touches the WebAssembly instance. native/ has the other side.
import type { Data } from "./options.js";

/** A string or bytes are copied in, and passed as a pointer; undefined is NULL. */
export type Argument = number | bigint | boolean | string | Uint8Array | undefined;

/** The name of a function of native/, with what it takes after the request. */
export type Call = [name: string, ...rest: Argument[]];

export type Row = [tag: string, ...cells: (number | string | null)[]];

/** The values of spvk_status. */
export const OK = 0;
export const INVALID = 1;
const OUT_OF_MEMORY = 2;
export const BAD_ARGUMENT = 3;

export interface Outcome {
  status: number;
  result: Uint8Array<ArrayBuffer>;
  reports: string;
  failure: string;
  rows: Row[];
}

type NativeFunction = (...values: (number | bigint)[]) => number | undefined;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

// The C library links in a few system calls that no job makes. Each answers "bad descriptor".
const noSystem = new Proxy({}, { get: () => () => 8 });

export function bytesOf(data: Data): Uint8Array {
  if (typeof data === "string") return encoder.encode(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError("a module is a string, an ArrayBuffer or a typed array");
}

export function textOf(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

function joined(pieces: Uint8Array[] = []): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export class Bridge {
  readonly #code: WebAssembly.Module;
  #exports: WebAssembly.Exports;
  #channels: Uint8Array[][] = [];
  #rows: Row[] = [];
  #borrowed: number[] = [];

  constructor(code: WebAssembly.Module) {
    this.#code = code;
    this.#exports = this.#instantiate();
  }

  get memory(): ArrayBuffer {
    return (this.#exports.memory as WebAssembly.Memory).buffer;
  }

  /** Makes a request, and then each call with it until one fails. */
  run(creation: Argument[], calls: Call[]): Outcome {
    this.#channels = [[], [], []];
    this.#rows = [];
    let request = 0;
    try {
      request = this.#call("request_create", ...creation);
      let status = request ? OK : OUT_OF_MEMORY;
      for (const [name, ...rest] of calls)
        if (status === OK) status = this.#call(name, request, ...rest);
      const [result, reports, failure] = this.#channels;
      return {
        status,
        result: joined(result),
        reports: textOf(joined(reports)),
        failure: textOf(joined(failure)),
        rows: this.#rows,
      };
    } catch (error) {
      // Code that was stopped halfway leaves its stack and heap unfit for another call.
      this.#exports = this.#instantiate();
      this.#borrowed = [];
      request = 0;
      throw error;
    } finally {
      if (request) this.#call("request_destroy", request);
      for (const pointer of this.#borrowed.splice(0)) this.#call("free", pointer);
      this.#channels = [];
      this.#rows = [];
    }
  }

  #instantiate(): WebAssembly.Exports {
    const host = {
      host_write: (channel: number, pointer: number, size: number) =>
        this.#channels[channel]?.push(this.#view(pointer, size).slice()),
      host_row: (pointer: number) => {
        const rest = this.#view(pointer);
        this.#rows.push([textOf(rest.subarray(0, rest.indexOf(0)))]);
      },
      host_number: (number: number) => this.#rows.at(-1)?.push(number),
      host_string: (pointer: number, size: number) =>
        this.#rows.at(-1)?.push(pointer ? textOf(this.#view(pointer, size)) : null),
    };
    const imports = { host, wasi_snapshot_preview1: noSystem };
    const { exports } = new WebAssembly.Instance(this.#code, imports);
    (exports._initialize as NativeFunction)();
    return exports;
  }

  // Pointers arrive as signed numbers.
  #view(pointer: number, size?: number): Uint8Array {
    return new Uint8Array(this.memory, pointer >>> 0, size);
  }

  #call(name: string, ...values: Argument[]): number {
    const lowered = values.map((value) => this.#lower(value));
    return (this.#exports[name] as NativeFunction)(...lowered) ?? OK;
  }

  #lower(value: Argument): number | bigint {
    if (typeof value === "bigint") return value;
    if (typeof value !== "string" && typeof value !== "object") return Number(value ?? 0);
    const bytes = bytesOf(value);
    const pointer = this.#call("malloc", bytes.length + 1);
    if (!pointer) throw new Error("out of memory");
    this.#borrowed.push(pointer);
    const copy = this.#view(pointer, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return pointer;
  }
}
