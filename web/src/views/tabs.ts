import { byId } from "../dom";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

/** Shows one view at a time, from the first. `onChange` gets the id of its panel. */
export function startTabs(onChange: (view: string) => void): void {
  function select(chosen: HTMLElement | undefined): void {
    for (const tab of tabs) {
      const panel = byId(tab.getAttribute("aria-controls") ?? "", HTMLElement);
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panel.hidden = tab !== chosen;
      if (tab === chosen) onChange(panel.id);
    }
  }
  for (const [index, tab] of tabs.entries()) {
    const moves = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 };
    tab.addEventListener("click", () => {
      select(tab);
    });
    tab.addEventListener("keydown", (event) => {
      if (!(event.key in moves)) return;
      const next = tabs.at(moves[event.key as keyof typeof moves]);
      event.preventDefault();
      select(next);
      next?.focus();
    });
  }
  select(tabs[0]);
}
