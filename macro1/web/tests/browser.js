// Chromium, and pages made by macro1-play, for the tests and the benchmark. Pages are opened from
// files. BUILD names the build folder, and CHROMIUM the browser if it is not `chromium` on the PATH.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const bin = resolve(root, process.env.BUILD ?? "build", "bin");

export const scratch = mkdtempSync(join(tmpdir(), "macro1-player-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error("There is no chromium on the PATH. Install it, or set CHROMIUM.");
  }
  const off = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return chromium.launch({
    executablePath,
    args: ["--no-first-run", ...off.map((what) => `--disable-${what}`)],
  });
}

/** Runs one of our programs in the scratch folder, and returns its standard output as bytes. */
export function run(program, ...words) {
  return execFileSync(join(bin, program), words, {
    cwd: scratch,
    stdio: "pipe",
    maxBuffer: 2 ** 26,
  });
}

/** Writes a file in the scratch folder, and returns its name. */
export function write(name, content) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), content);
  return name;
}

// The examples are copied, since the assembler writes a listing beside its source.
cpSync(join(root, "examples"), join(scratch, "examples"), { recursive: true });
export const example = (name) => join(scratch, "examples", name);

let pages = 0;

/** Returns the address of a page that macro1-play has made from these arguments. */
export function makePage(...words) {
  const name = `page-${++pages}.html`;
  run("macro1-play", "-o", name, ...words);
  return pathToFileURL(join(scratch, name)).href;
}
