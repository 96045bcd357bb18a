// What the page carries, as data in its own script elements: the WebAssembly module, the examples
// and the library from the build, and the program that macro1-play put in.

import { find } from "../dom";
import { fromBase64, type PackedProject, unpack } from "./project";

export interface Example extends PackedProject {
  readonly title: string;
  readonly summary: string;
}

function textOf(id: string): string {
  return find(id, HTMLScriptElement).text;
}

export async function compileModule(): Promise<WebAssembly.Module> {
  const packed = new Blob([fromBase64(textOf("module"))]).stream();
  const unpacked = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

export const examples = JSON.parse(textOf("examples")) as Example[];

export const library = unpack(JSON.parse(textOf("library")) as PackedProject).files;

/** The bare player has no program, and shows the first example. */
export const ownProject = JSON.parse(
  textOf("program") || JSON.stringify(examples[0]),
) as PackedProject;

// Taken before any other module changes the page.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

/** This page's HTML, with another program in it. */
export function pageWith(project: PackedProject): string {
  const json = JSON.stringify(project).replaceAll("<", "\\u003c");
  pristine.querySelector("#program")?.replaceChildren(json);
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
