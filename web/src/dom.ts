// Everything on the page is built with these. They take strings as text, and never as markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number>;

function filled<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) if (child) made.append(child);
  return made;
}

/** `name` is a tag, with any classes after dots. */
export function html(name: string, ...children: Child[]): HTMLElement {
  const [tag = "", ...classes] = name.split(".");
  const attributes = classes.length ? { class: classes.join(" ") } : undefined;
  return filled(document.createElement(tag), attributes ?? {}, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(name: string, act: () => void, ...children: Child[]): HTMLElement {
  const made = html(`button.${name}`, ...children);
  made.addEventListener("click", act);
  return made;
}

export function byId<Found extends HTMLElement>(id: string, kind: new () => Found): Found {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** What a view shows when it has nothing else to. */
export function notice(text: string): HTMLElement {
  return html("p.notice", text);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Saves a module, named after the file that it came from. */
export function download(module: Uint8Array<ArrayBuffer>, origin: string, ending: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([module]));
  link.download = origin.replace(/\.spv(asm)?$/, "") + ending;
  link.click();
  URL.revokeObjectURL(link.href);
}
