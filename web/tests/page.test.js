// Does each job of the page in Chromium. $SPVKIT_COMMAND is the command to compare with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chooseFile, openFile, root, settled, showView, startBrowser } from "./browser.js";

const browser = await startBrowser();
after(() => browser.stop());

const command = (words, input) =>
  spawnSync(process.env.SPVKIT_COMMAND, words.split(" "), { input, maxBuffer: Infinity });
const assembled = (text) => command("as -o -", text).stdout;
const messagesOf = (input, flags = "") =>
  JSON.parse(command(`val --format json ${flags}-`, input).stdout).findings.map(
    (one) => one.message,
  );

const lights = readFileSync(join(root, "web/examples/lights.spvasm"), "utf8");
const lighting = readFileSync(join(root, "examples/lighting.spvasm"), "utf8");

function computeShader(body, declarations = "") {
  return `OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1\n${declarations}\n%void = OpTypeVoid\n%type = OpTypeFunction %void
%uint = OpTypeInt 32 0\n%zero = OpConstant %uint 0\n%main = OpFunction %void None %type
%start = OpLabel\n${body}\nOpReturn\nOpFunctionEnd\n`;
}

function pageTest(name, run, options) {
  test(name, async () => {
    const { page, done } = await browser.visit(options);
    await run(page);
    await done();
  });
}

const textOf = (page, selector) => page.locator(selector).textContent();
const textsOf = (page, selector) => page.locator(selector).allTextContents();
const messagesOn = (page) => textsOf(page, "#finding-list .message");
const currentLine = async (page) => (await textOf(page, ".cm-activeLine")).trim();

async function choose(page, label, value) {
  await page.getByRole("combobox", { name: label }).selectOption(value);
  await settled(page);
}

async function downloadOf(page, name) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  const download = await started;
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

async function sourceLinesOn(page) {
  const read = (line) => [line.textContent.trim(), getComputedStyle(line, "::after").content];
  const lines = await page.locator(".cm-line[data-source]").all();
  return Promise.all(lines.map((line) => line.evaluate(read)));
}

pageTest("each example opens", async (page) => {
  const verdicts = [];
  for (const label of (await textsOf(page, "#examples option")).slice(1)) {
    await choose(page, "Examples", { label });
    verdicts.push(await textOf(page, "#verdict"));
  }
  assert.deepEqual(verdicts, ["Valid", "2 errors", "Valid", "Valid"]);
  assert.equal(await textOf(page, "#file-name"), "collatz.spvasm");
});

pageTest("a dropped binary is shown with its findings and its source", async (page) => {
  const binary = assembled(lighting);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "dropped.spv"));
      return transfer;
    },
    [...binary],
  );
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await page.locator("#verdict.error").waitFor();
  assert.deepEqual(await messagesOn(page), messagesOf(binary));
  await page.getByRole("button", { name: /^Line/ }).first().click();
  assert.equal(await currentLine(page), "%w = OpCompositeExtract %float %color 4");
  await page.locator(".cm-activeLine .cm-lintRange-error").first().waitFor();
  assert.deepEqual(await textsOf(page, ".cm-activeLine .tok-keyword"), ["OpCompositeExtract"]);
  assert.deepEqual((await sourceLinesOn(page))[1], [
    await currentLine(page),
    '"6: float w = color[4];"',
  ]);
  await page
    .getByRole("button", { name: /^at line/ })
    .first()
    .click();
  assert.match(await currentLine(page), /^%color = OpLoad/);
});

pageTest(
  "pasted assembly is checked as it is typed, and can be saved",
  async (page) => {
    const text = computeShader("");
    await page.getByRole("button", { name: "New" }).click();
    await page.evaluate(
      (pasted) => navigator.clipboard.writeText(pasted),
      text.replaceAll("\n", "\r\n"),
    );
    await page.keyboard.press("ControlOrMeta+v");
    await page.keyboard.type("OpNothing");
    await settled(page);
    assert.deepEqual(await messagesOn(page), messagesOf(`${text}OpNothing`));
    assert.deepEqual(await textsOf(page, ".cm-lintRange-error"), ["OpNothing"]);
    assert.equal(await page.locator(".cm-specialChar").count(), 0);
    await page.getByRole("button", { name: "Save as binary" }).click();
    await page
      .getByRole("alert")
      .getByText(/does not assemble: line 15/)
      .waitFor();
    await page.locator(".cm-content").press("Shift+Home");
    await page.keyboard.press("Delete");
    await choose(page, "Environment", "vulkan1.1");
    assert.equal(await textOf(page, "#verdict"), "Valid");
    assert.equal(await page.locator(".cm-lintRange").count(), 0);
    assert.deepEqual(await downloadOf(page, "Save as binary"), [
      "untitled.spv",
      command("as -o - --target-env vulkan1.1", text).stdout,
    ]);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("assembly opens as Windows saves it", async (page) => {
  for (const encoding of ["utf8", "utf16le"]) {
    const saved = Buffer.from(`\ufeff${lighting.replaceAll("\n", "\r\n")}`, encoding);
    await openFile(page, `${encoding}.spvasm`, saved);
    assert.deepEqual(await messagesOn(page), messagesOf(lighting));
    assert.deepEqual((await textsOf(page, ".cm-line")).slice(0, 3), lighting.split("\n", 3));
  }
});

pageTest("an id leads to its definition", async (page) => {
  const decoy = '%text = OpString "\n%zero = OpNop\n" ; %zero = OpNop';
  await openFile(page, "ids.spvasm", computeShader("%sum = OpIAdd %uint %zero %zero", decoy));
  const operand = (name) => page.locator(".cm-line", { hasText: "OpIAdd" }).getByText(name).first();
  await operand("%zero").hover();
  assert.equal(await textOf(page, ".definition code"), "%zero = OpConstant %uint 0");
  await page.locator(".definition").click();
  assert.equal(await currentLine(page), "%zero = OpConstant %uint 0");
  await page.keyboard.press("ArrowDown");
  await operand("%uint").click({ modifiers: ["ControlOrMeta"] });
  assert.equal(await currentLine(page), "%uint = OpTypeInt 32 0");
});

pageTest("the environment, the device and strictness are chosen", async (page) => {
  const body = "OpSelectionMerge %end None\nOpSwitch %zero %end 1 %end 1 %end\n%end = OpLabel";
  const text = `; Version: 1.3\nOpCapability Int64\n${computeShader(body)}`;
  await openFile(page, "switch.spvasm", text);
  assert.equal(await textOf(page, "#verdict"), "Valid");
  async function assertFindings(flags) {
    await settled(page);
    assert.notDeepEqual(await messagesOn(page), []);
    assert.deepEqual(await messagesOn(page), messagesOf(text, flags));
  }
  await choose(page, "Environment", "vulkan1.0");
  await assertFindings("--target-env vulkan1.0 ");
  await choose(page, "Environment", "auto");
  assert.match(await textOf(page, "#finding-list"), /valid for vulkan1\.1/);
  await page.getByLabel("Strict").check();
  await assertFindings("--target-env auto --strict ");
  await choose(page, "Device", "vulkan1.2");
  await assertFindings("--device vulkan1.2 --strict ");
});

pageTest("a block's picture has its members and its padding", async (page) => {
  await showView(page, "Bindings");
  assert.deepEqual(await textsOf(page, "#bindings .badge"), [
    "set 0, binding 0",
    "set 1, binding 0",
    "push constants",
  ]);
  const [scene, draw] = await page.locator(".memory").all();
  const spans = await scene.locator(".cell").evaluateAll((all) => all.map((cell) => cell.title));
  assert.deepEqual(spans.slice(4, 9), [
    "rotation, column 2: 12 bytes at offset 32",
    "padding: 4 bytes at offset 44",
    "exposure: 4 bytes at offset 48",
    "padding: 12 bytes at offset 52",
    "ambient: 12 bytes at offset 64",
  ]);
  assert.ok(spans.includes("lights[1].range: 4 bytes at offset 156"));
  assert.equal(spans.at(-1), "lights[2…7]: 288 bytes at offset 176");
  const boxes = await Promise.all(
    (await draw.locator(".cell").all()).map((one) => one.boundingBox()),
  );
  const inWords = (pixels) => Math.round(pixels / boxes[0].width);
  assert.deepEqual(
    boxes.map(({ x, width }) => [inWords(x - boxes[0].x), inWords(width)]),
    [
      [0, 1],
      [1, 1],
      [2, 2],
    ],
  );
});

pageTest("a function is drawn as a graph", async (page) => {
  await showView(page, "Control flow");
  const counts = [".box", ".arrow.branch", ".arrow.back", ".arrow.merge", ".arrow.continue"];
  assert.deepEqual(
    await Promise.all(counts.map((kind) => page.locator(kind).count())),
    [8, 8, 1, 1, 1],
  );
  const fits = await page.locator("#graph svg").evaluate((picture) => {
    const [drawn, shown] = [picture.getBBox(), picture.viewBox.baseVal];
    return drawn.x >= shown.x && drawn.x + drawn.width <= shown.x + shown.width;
  });
  assert.ok(fits);
  await page.locator(".box", { hasText: "OpLoopMerge" }).click();
  assert.equal(await currentLine(page), "%42 = OpLabel");
  await choose(page, "Function", { index: 1 });
  assert.match(await textOf(page, ".box"), /OpReturnValue/);
});

pageTest("a module is optimized, compared and downloaded", async (page) => {
  const binary = assembled(lights);
  await openFile(page, "lights.frag.spv", binary);
  await showView(page, "Optimize");
  const optimized = command("opt --keep-ids - -o -", binary).stdout;
  const sizes = [binary, optimized].map(({ length }) => `${length.toLocaleString("en")} bytes`);
  assert.match(await textOf(page, "#savings"), new RegExp(`Before${sizes[0]}After${sizes[1]}`));
  const removed = page.locator(".cm-changedLine", { hasText: 'OpName %distance "distance"' });
  await page.getByLabel("Before").locator(removed).waitFor();
  assert.equal(await removed.count(), 1);
  assert.deepEqual(await downloadOf(page, "Download"), ["lights.frag.opt.spv", optimized]);
  await page.getByLabel("Keep ids").uncheck();
  await choose(page, "For", "size");
  assert.deepEqual(
    (await downloadOf(page, "Download"))[1],
    command("opt -Os - -o -", binary).stdout,
  );
});

pageTest("a damaged module is shown as far as it can be read", async (page) => {
  const damaged = assembled(lights);
  damaged.writeUInt16LE(0xfffe, damaged.length - 12); // the opcode of OpReturnValue
  await openFile(page, "damaged.spv", damaged);
  assert.deepEqual(await messagesOn(page), messagesOf(damaged));
  await page.getByRole("button", { name: /^Line/ }).click();
  assert.match(await currentLine(page), /^OpUnknown\(65534, 2\).*damaged/);
  for (const view of ["Bindings", "Control flow", "Optimize"]) {
    await showView(page, view);
    assert.match(await page.getByRole("tabpanel").locator(".notice").textContent(), /65534/);
  }
  assert.ok(await page.getByRole("button", { name: "Download" }).isDisabled());
  await openFile(page, "cut.spv", damaged.subarray(0, 1001));
  assert.deepEqual(await messagesOn(page), messagesOf(damaged.subarray(0, 1001)));
});

pageTest("a wrong kind of file gets the command's message", async (page) => {
  const contents = ["#version 450\n", "DXBC\0\0\0\0", "", assembled(lights).subarray(0, 8)];
  for (const [index, content] of contents.entries()) {
    await chooseFile(page, `file${index}`, content);
    const shown = await page.getByRole("alert").getByText(`file${index}`).textContent();
    const said = command("dis -", content).stderr.toString();
    assert.equal(shown, said.replace(/.*?(?=: error)/, `file${index}`).trim());
  }
  assert.equal(await textOf(page, "#file-name"), "lights.spvasm");
});

pageTest("names and source that hold HTML stay text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = lights
    .replace(/"(main|scene|exposure|lights\.frag)"/g, `"${markup}"`)
    .replace("return max(", markup);
  await openFile(page, `${markup}.spv`, assembled(text));
  async function assertText(selector) {
    await page.locator(selector, { hasText: markup }).first().waitFor({ state: "attached" });
    assert.equal(await page.locator("img[src=x]").count(), 0);
  }
  await assertText(".cm-line");
  await showView(page, "Bindings");
  for (const selector of [".title strong", ".cell", ".members td"]) await assertText(selector);
  await showView(page, "Control flow");
  await assertText("#function option");
  await showView(page, "Optimize");
  await assertText("#comparison .cm-line");
  await showView(page, "Findings");
  await openFile(page, "invalid.spvasm", text.replace("OpFDiv", "OpSDiv"));
  await assertText("#finding-list pre");
  await page.getByRole("button", { name: /^Line/ }).click();
  await page.locator(".cm-activeLine").waitFor();
  assert.ok((await sourceLinesOn(page)).some(([, source]) => source.includes(markup)));
  await openFile(
    page,
    "graph.spvasm",
    computeShader(`; Two lines.\nOpNop ; ${markup.slice(0, 11)}>`),
  );
  await showView(page, "Control flow");
  assert.match(await textOf(page, ".box"), /<img src=x >/);
  await chooseFile(page, markup, "");
  await assertText("#alert");
});

pageTest("the keyboard reaches everything", async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  const hasFocus = async (selector) => (await page.locator(`${selector}:focus`).count()) === 1;
  await press("Tab", "Tab", "ArrowDown");
  assert.equal(await textOf(page, "#verdict"), "2 errors");
  await press("Tab", "Tab", "Tab", "F8");
  assert.match(await currentLine(page), /OpCompositeExtract/);
  await press("End", "ArrowLeft", "ArrowLeft", "ControlOrMeta+Enter");
  assert.match(await currentLine(page), /^%color = /);
  await press("Tab", "ArrowRight", "ArrowRight");
  assert.ok(await hasFocus("[aria-controls=flow]"));
  await press("Tab", "Tab", "Tab", "Enter");
  assert.ok(await hasFocus(".cm-content"));
  assert.equal(await currentLine(page), "%start = OpLabel");
});

pageTest(
  "it follows a dark scheme, and fits a narrow screen",
  async (page) => {
    const brightness = () =>
      page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
    assert.ok((await brightness()) < 50);
    await page.emulateMedia({ colorScheme: "light" });
    assert.ok((await brightness()) > 200);
    for (const view of ["Findings", "Bindings", "Control flow", "Optimize"]) {
      await showView(page, view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
      assert.ok((await page.getByRole("tabpanel").boundingBox()).height > 250, view);
    }
  },
  { colorScheme: "dark", viewport: { width: 360, height: 740 } },
);

pageTest("a large module is drawn only in part, and worked on in a worker", async (page) => {
  const blocks = Array.from({ length: 20_000 }, (_, n) => `OpBranch %b${n}\n%b${n} = OpLabel`);
  await openFile(page, "large.spv", assembled(computeShader(blocks.join("\n"))));
  assert.equal(await textOf(page, "#verdict"), "Valid");
  assert.ok((await page.locator(".cm-line").count()) < 500);
  assert.equal(page.workers().length, 1);
  await showView(page, "Control flow");
  await choose(page, "Blocks", "101 to 200");
  assert.equal(await page.locator(".box.reachable").count(), 100);
  assert.equal(await textOf(page, ".box.elsewhere"), "Blocks 201 to 300");
  await showView(page, "Optimize");
  assert.match(await textOf(page, "#savings"), /blocks merged: 20,000/);
});
