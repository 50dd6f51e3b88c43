// Serves the built page, and opens it in Chromium: the one that $CHROMIUM names, or that on PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const root = join(import.meta.dirname, "../..");

export async function startBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const server = await preview({ root: join(root, "web"), preview: { port: 0 } });
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const [address] = server.resolvedUrls.local;
  return {
    /** `done` closes the page, and fails if it had an error or asked for more than its own files. */
    async visit(options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1360, height: 800 },
        ...options,
      });
      const faults = [];
      context.on("request", (request) => {
        const isOwn = request.url() === address || request.url().startsWith(`${address}assets/`);
        if (!isOwn || request.method() !== "GET") faults.push(request.url());
      });
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await page.goto(address);
      await page.locator("#verdict.valid").waitFor();
      async function done() {
        await context.close();
        assert.deepEqual(faults, []);
      }
      return { page, done };
    },
    stop: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Waits until the page shows the results of all that was done to it. */
export function settled(page) {
  return page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
}

export async function showView(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

export async function chooseFile(page, name, content) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a file" }).click();
  const mimeType = "application/octet-stream";
  await (await chooser).setFiles({ name, mimeType, buffer: Buffer.from(content) });
}

export async function openFile(page, name, content) {
  await chooseFile(page, name, content);
  await page.locator("#file-name", { hasText: name }).waitFor();
  await settled(page);
}
