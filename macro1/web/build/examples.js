// The examples and the library, as projects for the page (src/files/project.ts).

import { existsSync, readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../../examples/", import.meta.url);

const read = (path) => readFileSync(new URL(path, folder));
const packed = (name, path) => [name, read(path).toString("base64")];

function sourcesIn(path) {
  const url = new URL(path, folder);
  return existsSync(url)
    ? readdirSync(url)
        .filter((name) => name.endsWith(".mac"))
        .sort()
    : [];
}

/** An example's title is its first line, and its summary the first sentence of its comments. */
function describe(path) {
  const [title, ...lines] = read(path).toString().split("\n");
  const comments = lines.filter((line) => line.startsWith("/")).map((line) => line.slice(1).trim());
  return {
    title,
    summary: comments
      .join(" ")
      .trim()
      .replace(/[.:]( .*|$)/, "."),
  };
}

/** NAME-patch.mac is a patch for NAME.mac. */
function single(name) {
  const base = name.replace("-patch.mac", ".mac");
  const patch = base === name ? [] : [`--patch=${name}`];
  const files = [...new Set([base, name])].map((each) => packed(each, each));
  return { ...describe(name), arguments: [...patch, "--", base], files };
}

/** A program in several files has a folder, and its first file has the folder's name. */
function several(name) {
  const files = sourcesIn(`${name}/`).map((each) => packed(each, `${name}/${each}`));
  return { ...describe(`${name}/${name}.mac`), arguments: ["--", `${name}.mac`], files };
}

export function examples() {
  const folders = readdirSync(folder).filter((name) =>
    existsSync(new URL(`${name}/${name}.mac`, folder)),
  );
  const basesFirst = (a, b) => a.replace(".mac", "").localeCompare(b.replace(".mac", ""), "en");
  return [...folders.map(several), ...sourcesIn(".").sort(basesFirst).map(single)];
}

export function library() {
  return {
    arguments: [],
    files: sourcesIn("lib/").map((name) => packed(`<library>/${name}`, `lib/${name}`)),
  };
}
