// The ways in which a module gets onto the page.
import collatz from "../../examples/collatz.spvasm?raw";
import compute from "../../examples/compute.spvasm?raw";
import lighting from "../../examples/lighting.spvasm?raw";
import lights from "../examples/lights.spvasm?raw";
import { ask } from "./client";
import { byId } from "./dom";
import { withPlainLineEnds } from "./editor/editor";
import type { Content } from "./worker/subject";

const examples = [
  { title: "A loop over lights", name: "lights.spvasm", text: lights },
  { title: "A shader with two mistakes", name: "lighting.spvasm", text: lighting },
  { title: "Buffers and push constants", name: "compute.spvasm", text: compute },
  { title: "Collatz steps", name: "collatz.spvasm", text: collatz },
];

function acceptDrops(openFile: (file: File | undefined) => void): void {
  const hasFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes("Files");
  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);
  document.addEventListener("dragover", (event) => {
    if (highlight(hasFiles(event))) event.preventDefault();
  });
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
}

/** Opens the first example at once. */
export function startOpening(open: (content: Content) => void, warn: (text: string) => void): void {
  const picker = byId("file", HTMLInputElement);
  const choice = byId("examples", HTMLSelectElement);
  function openOther(content: Content): void {
    choice.selectedIndex = 0;
    open(content.binary ? content : { ...content, text: withPlainLineEnds(content.text) });
  }
  function openFile(file: File | undefined): void {
    if (!file) return;
    ask("read", file).then(openOther, (error: unknown) => {
      warn(`${file.name}: error: ${(error as Error).message}`);
    });
  }
  function openExample(): void {
    const example = examples[choice.selectedIndex - 1];
    if (example) open(example);
  }
  acceptDrops(openFile);
  byId("open", HTMLButtonElement).addEventListener("click", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  byId("new", HTMLButtonElement).addEventListener("click", () => {
    openOther({ name: "untitled.spvasm", text: "" });
  });
  choice.append(...examples.map(({ title }) => new Option(title)));
  choice.addEventListener("change", openExample);
  choice.selectedIndex = 1;
  openExample();
}
