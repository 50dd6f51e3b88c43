// Holds the module that the page shows, and runs each job on it.
import { load } from "spvkit";
import type { OptimizeOptions, Spvkit, ValidateOptions } from "spvkit";
import { compare } from "./comparison";
import { layOut } from "./graph";
import { readFile, Subject } from "./subject";
import type { Content } from "./subject";

function jobsOf(spvkit: Spvkit) {
  let subject = new Subject(spvkit, { name: "", text: "" });
  return {
    names: () => ({ environments: spvkit.environments, devices: spvkit.devices }),
    read: (file: File) => readFile(spvkit, file),
    analyze: (content: Content, checks: ValidateOptions) => {
      subject = new Subject(spvkit, content);
      return subject.analyze(checks);
    },
    binary: (checks: ValidateOptions) => spvkit.binaryOf(subject.source, checks),
    reflect: () => spvkit.reflect(subject.source),
    functions: () => subject.functions(),
    graph: (index: number, part: number) => layOut(subject, index, part),
    optimize: (options: OptimizeOptions) => compare(spvkit, subject, options),
  };
}

export type Jobs = ReturnType<typeof jobsOf>;
export type Reply = { result: unknown } | { failure: string };

interface Question {
  name: keyof Jobs;
  values: unknown[];
}

const jobs = load().then(jobsOf);

async function answer({ name, values }: Question): Promise<void> {
  let reply: Reply;
  try {
    const job = (await jobs)[name] as (...values: unknown[]) => unknown;
    reply = { result: job(...values) };
  } catch (error) {
    reply = { failure: (error as Error).message };
  }
  postMessage(reply);
}

addEventListener("message", (event: MessageEvent<Question>) => void answer(event.data));
