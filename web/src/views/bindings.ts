// A card for each binding, and for each block that has no binding.
import type { Binding, Block, Reflection } from "spvkit";
import { ask, refresher } from "../client";
import { byId, counted, html, notice } from "../dom";
import { memoryOf } from "./memory";

/** Later blocks are drawn when they are opened. */
const OPEN_CARDS = 8;

const list = byId("binding-list", HTMLElement);

interface Resource {
  place: string;
  name: string;
  facts: string[];
  block?: Block;
}

function resourceOf(binding: Binding): Resource {
  const { set, name, type, count, image, block, qualifiers } = binding;
  const facts = [type];
  if (count !== 1) facts.push(count ? `array of ${String(count)}` : "runtime array");
  if (image) facts.push(`${image.dim}${image.arrayed ? " array" : ""} of ${image.texel}`);
  return {
    place: `set ${String(set)}, binding ${String(binding.binding)}`,
    name: name || (block?.name ?? ""),
    facts: [...facts, ...qualifiers].map((fact) => fact.replaceAll("_", " ")),
    block,
  };
}

function resourcesOf({ bindings, entry_points, references }: Reflection): Resource[] {
  const unbound = (place: string, block: Block, ...facts: string[]) => ({
    place,
    name: block.name,
    facts,
    block,
  });
  return [
    ...bindings.map(resourceOf),
    ...entry_points.flatMap(
      ({ name, push_constants, untouched_push_constants, shader_records }) => [
        ...[...push_constants, ...untouched_push_constants].map((block) =>
          unbound("push constants", block, `in ${name}`),
        ),
        ...shader_records.map(({ block }) => unbound("shader record", block, `in ${name}`)),
      ],
    ),
    ...references.map((block) => unbound("buffer reference", block)),
  ];
}

function cardOf({ place, name, facts, block }: Resource, index: number): HTMLElement {
  const size = block ? [counted(block.size, "byte")] : [];
  const title = [
    html("span.badge", place),
    html("strong", name),
    html("span.faint", [...facts, ...size].join(" · ")),
  ];
  if (!block?.members.length) return html("div.card", html("div.title", ...title));
  const card = html("details.card", html("summary.title", ...title));
  const draw = () => {
    card.append(...memoryOf(block.members));
  };
  card.toggleAttribute("open", index < OPEN_CARDS);
  if (index < OPEN_CARDS) draw();
  else card.addEventListener("toggle", draw, { once: true });
  return card;
}

function show(reflection: Reflection | Error): void {
  if (reflection instanceof Error) {
    list.replaceChildren(notice(`The bindings cannot be read: ${reflection.message}`));
    return;
  }
  const cards = resourcesOf(reflection).map(cardOf);
  list.replaceChildren(
    cards.length ? html("div", ...cards) : notice("The module has no bindings."),
  );
  if (reflection.warning) list.prepend(notice(reflection.warning));
}

export const refreshBindings = refresher(list, () => ask("reflect"), show);
