// The page's side of the worker, which does all the work on modules.
import type { Jobs, Reply } from "./worker/worker";

type Result<Name extends keyof Jobs> = ReturnType<Jobs[Name]>;

const worker = new Worker(new URL("./worker/worker.ts", import.meta.url), { type: "module" });

// The worker answers in the order in which it is asked.
const waiting: ((reply: Reply) => void)[] = [];
worker.addEventListener("message", (event: MessageEvent<Reply>) => waiting.shift()?.(event.data));
worker.addEventListener("error", () => {
  for (const resolve of waiting.splice(0)) resolve({ failure: "the worker did not start" });
});

export async function ask<Name extends keyof Jobs>(
  name: Name,
  ...values: Parameters<Jobs[Name]>
): Promise<Result<Name>> {
  worker.postMessage({ name, values });
  const reply = await new Promise<Reply>((resolve) => waiting.push(resolve));
  if ("failure" in reply) throw new Error(reply.failure);
  return reply.result as Result<Name>;
}

/**
 * Gives a function that computes and then shows. Calls that come meanwhile make one more round,
 * and the outdated result is not shown. `busy` is marked for as long as that takes.
 */
export function refresher<Value>(
  busy: HTMLElement,
  compute: () => Promise<Value>,
  show: (value: Value | Error) => void,
): () => void {
  let requests = 0;
  async function run(): Promise<void> {
    const served = requests;
    const value = await compute().catch((error: unknown) => error as Error);
    if (served !== requests) return run();
    requests = 0;
    busy.ariaBusy = "false";
    show(value);
  }
  return () => {
    busy.ariaBusy = "true";
    if (!requests++) void run();
  };
}
