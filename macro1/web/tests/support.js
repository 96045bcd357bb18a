// What the browser tests share. Each test gets a browser profile of its own, and fails if the page
// throws or asks for anything beyond itself. Tests wait for conditions, and never for a time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** `body` gets a function that opens an address in a new tab. */
export function browserTest(name, body, { skip, ...options } = {}) {
  test(name, { skip }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    try {
      await body(async (address, prepare) => {
        const page = await context.newPage();
        await prepare?.(page);
        await page.goto(address);
        await page.locator("#status:not(:empty), #problems li").first().waitFor();
        return page;
      });
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

/** Waits until an element's text holds a string or matches a pattern. */
export async function sees(page, selector, text) {
  await page.locator(selector).filter({ hasText: text }).first().waitFor({ state: "attached" });
}

export async function showWorkbench(page) {
  if (await page.isHidden("#workbench")) {
    await page.click("#show-workbench");
  }
}

/** Gives the debugger a command, and returns what it prints at once. */
export async function ask(page, command) {
  await showWorkbench(page);
  await page.fill("#command", command);
  await page.keyboard.press("Enter");
  return page.$eval("#log .given:not(:has(~ .given))", (given) => {
    const next = given.nextElementSibling;
    return next ? next.textContent : "";
  });
}

/**
 * Stops the machine at the program's beginning. The step comes first because a game goes on playing
 * after a command that moves nothing, as `rewind` does before the first frame.
 */
export async function rewind(page) {
  await ask(page, "step");
  await ask(page, "rewind");
}

/** Runs from the beginning to an arrival at a tag, and returns core in the form of --dump. */
export async function coreOf(page, tag, hits) {
  await page.selectOption("#speed", "16");
  await rewind(page);
  await ask(page, `run until ${tag} hits ${hits}`);
  await sees(page, "#status", `Stopped before ${tag}`);
  const lines = (await ask(page, "print 0 to 7777")).split("\n", 4096);
  return lines.map((line) => `${line.slice(0, 4)} ${/ ([0-7]{6})\b/.exec(line)[1]}\n`).join("");
}

/** Selects the first occurrence of some text in the editor, by its search panel. */
export async function select(page, text) {
  await showWorkbench(page);
  await page.focus(".cm-content");
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export async function replace(page, text, replacement) {
  await select(page, text);
  await page.keyboard.insertText(replacement);
}

/** Drags files over the page and drops them on a target. A content that is a number is a size. */
export async function drop(page, files, use = "program") {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "number" ? content : [...Buffer.from(content)],
  ]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    entries.forEach(([name, bytes]) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
    return transfer;
  }, entries);
  await page.dispatchEvent("#tubes", "dragover", { dataTransfer });
  await page.locator("#drop-targets").waitFor();
  await page.dispatchEvent(`#drop-targets [data-use=${use}]`, "drop", { dataTransfer });
}

/** Returns the bytes of a file from the Save dialog. */
export async function save(page, name) {
  await page.click("#save");
  const download = page.waitForEvent("download");
  await page.locator("#save-dialog button", { has: page.getByText(name, { exact: true }) }).click();
  const bytes = readFileSync(await (await download).path());
  await page.keyboard.press("Escape");
  return bytes;
}

/** Waits until a fresh point shows within a rectangle, given in the screen's own units. */
export async function seesPoint(page, [left, right], [bottom, top], screen = 1) {
  await page.waitForFunction(
    ([left, right, bottom, top, screen]) => {
      const canvas = document.getElementById(`screen-${screen}`);
      const scale = canvas.width / 1024;
      const area = [512 + left, 512 - top, right - left, top - bottom].map((n) =>
        Math.ceil(n * scale),
      );
      const { data } = canvas.getContext("2d").getImageData(...area);
      return data.some((blue, i) => i % 4 === 2 && blue > 240 && data[i + 1] > 100);
    },
    [left, right, bottom, top, screen],
    { polling: 100 },
  );
}
