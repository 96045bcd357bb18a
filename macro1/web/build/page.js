// Usage: node build/page.js MODULE.wasm LIBC_NOTICE VERSION OUTPUT.html
// Makes the player: page.html with its script, style, module, examples and licences inside it. All
// that it lacks is a program, which macro1-play puts in.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { examples, library } from "./examples.js";
import { notices } from "./notices.js";

const [modulePath, libcNoticePath, version, outputPath] = process.argv.slice(2);
const web = fileURLToPath(new URL("..", import.meta.url));

function bundle(entry) {
  return build({
    absWorkingDir: web,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    legalComments: "none",
    target: ["chrome111", "firefox121", "safari16.4"],
  });
}

const asJson = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");
const asHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const bundled = await bundle("src/main.ts");
const script = bundled.outputFiles[0].text;
const licences = notices(web, Object.keys(bundled.metafile.inputs), libcNoticePath);
const parts = {
  scriptHash: `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  module: gzipSync(readFileSync(modulePath), { level: 9 }).toString("base64"),
  examples: asJson(examples()),
  library: asJson(library()),
  notices: asHtml(licences),
  version,
};
const style = (await bundle("style/index.css")).outputFiles[0].text;
const page = readFileSync(`${web}/page.html`, "utf8")
  .replace(/<link rel="stylesheet".*>/, () => `<style>${style}</style>`)
  .replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name])
  .replace('<script src="src/main.ts">', () => `<script>${script}`);

writeFileSync(outputPath.replace(/\.html$/, "-notices.txt"), licences);
writeFileSync(outputPath, page);
