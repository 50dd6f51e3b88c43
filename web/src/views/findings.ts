// The list of findings, the verdict beside the tabs, and the choice of what to check.
import type { Place, ValidateOptions } from "spvkit";
import { ask } from "../client";
import { button, byId, counted, html, notice } from "../dom";
import type { Child } from "../dom";
import type { Analysis, Remark } from "../worker/subject";

type GoTo = (line: number) => void;

const DEFAULT_ENVIRONMENT = "spv1.6";

const environment = byId("environment", HTMLSelectElement);
const device = byId("device", HTMLSelectElement);
const strict = byId("strict", HTMLInputElement);
const list = byId("finding-list", HTMLElement);
export const verdict = byId("verdict", HTMLElement);

export async function startChecks(onChange: () => void): Promise<void> {
  const { environments, devices } = await ask("names");
  environment.append(...["auto", ...environments].map((name) => new Option(name)));
  environment.value = DEFAULT_ENVIRONMENT;
  device.append(new Option("none", ""), ...devices.map((name) => new Option(name)));
  byId("checks", HTMLFormElement).addEventListener("change", () => {
    environment.disabled = !!device.value; // a device decides it
    onChange();
  });
}

export function chosenChecks(): ValidateOptions {
  const target = device.value ? { device: device.value } : { env: environment.value };
  return { ...target, strict: strict.checked };
}

function lineLink(line: number | undefined, goTo: GoTo, word = "Line"): Child {
  if (!line) return null;
  const go = () => {
    goTo(line);
  };
  return button("link", go, `${word} ${String(line)}`);
}

function quotation({ file, line, text }: Place): HTMLElement {
  return html("pre", html("span.faint", `${file ?? "line"}:${String(line)}  `), text?.trim());
}

function itemOf(remark: Remark, goTo: GoTo): HTMLElement {
  const { severity, source, assembly, vuid } = remark;
  const isInShader = source && (source.file !== assembly?.file || source.line !== assembly.line);
  const instruction = remark.instruction_text ?? assembly?.text;
  return html(
    `li.card.${severity}`,
    html(
      "div.title",
      html("span.badge", severity),
      html("code", remark.rule),
      lineLink(remark.line, goTo),
    ),
    html("p.message", remark.message),
    isInShader && quotation(source),
    instruction && html("pre", instruction.trim()),
    ...remark.notes.map((note, index) =>
      html("p.faint", `Note: ${note.message} `, lineLink(remark.noteLines[index], goTo, "at line")),
    ),
    html("details.faint", html("summary", vuid ?? "About this rule"), remark.explanation),
  );
}

function setVerdict(text: string, kind: "valid" | "warning" | "error" | "none"): void {
  verdict.textContent = text;
  verdict.className = kind;
}

export function showNoFindings(reason: string): void {
  setVerdict("Not checked", "none");
  list.replaceChildren(notice(reason));
}

export function showFindings(analysis: Analysis, goTo: GoTo): void {
  const { remarks, error, valid, chosen_env } = analysis;
  if (error && !remarks.length) {
    showNoFindings(error);
    return;
  }
  const errors = remarks.filter((remark) => remark.severity === "error").length;
  if (!valid) setVerdict(counted(errors, "error"), "error");
  else if (remarks.length) setVerdict(`Valid, ${counted(remarks.length, "warning")}`, "warning");
  else setVerdict("Valid", "valid");
  const target = chosen_env ?? (device.value || environment.value);
  list.replaceChildren(html("ul", ...remarks.map((remark) => itemOf(remark, goTo))));
  if (valid) list.append(notice(`The module is valid for ${target}.`));
  else if (chosen_env) list.append(notice(`These are the findings for ${chosen_env}.`));
  if (analysis.cut_short) list.append(notice("Checking stopped here. There may be more."));
}
