// The licence notices of all that is in the page: our own, each package that the bundle took a file
// from, and the C library that the module is linked with. Packages with one text share it.

import { readFileSync } from "node:fs";

export function notices(web, bundledFiles, libcNoticePath) {
  const read = (path) => readFileSync(path, "utf8").trim();
  const packages = new Set(
    bundledFiles.flatMap((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
  );
  const holders = new Map([[read(`${web}/../../COPYING`), ["macro1"]]]);
  for (const name of [...packages].sort()) {
    const text = read(`${web}/node_modules/${name}/LICENSE`);
    holders.set(text, [...(holders.get(text) ?? []), name]);
  }
  holders.set(read(libcNoticePath), ["wasi-libc"]);
  return [...holders].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}\n`).join("\n");
}
