// The dialog that asks what each of several files is for, and in which order they go. A drop says
// neither, and the order decides the program, so the page only suggests an answer.

import type { Program } from "../core/program";
import { find, make } from "../dom";
import type { Bytes } from "./project";

const roles = { program: "Program", patch: "Patch", symbols: "Symbols", included: "Included" };
type Role = keyof typeof roles;

function suggest(files: ReadonlyMap<string, Bytes>, judge: Program): [string, Role][] {
  const sources = [...files].filter(([, bytes]) => judge.isText(bytes));
  const texts = sources.map(([, bytes]) => new TextDecoder().decode(bytes));
  const names = [...files.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const tape = names.find(
    (name) => !/patch|\.sym$/i.test(name) && !sources.some(([n]) => n === name),
  );
  const roleOf = (name: string): Role => {
    if (texts.some((text) => text.includes(`#include "${name}"`))) {
      return "included";
    }
    if (/\.sym$/i.test(name)) {
      return "symbols";
    }
    return /patch/i.test(name) || (tape !== undefined && name !== tape) ? "patch" : "program";
  };
  const order = Object.keys(roles);
  return names
    .map((name): [string, Role] => [name, roleOf(name)])
    .sort(([, a], [, b]) => order.indexOf(a) - order.indexOf(b));
}

function makeRow(name: string, role: Role): HTMLElement {
  const choices = Object.entries(roles).map(
    ([value, text]) => new Option(text, value, false, value === role),
  );
  const up = make("button", { type: "button", ariaLabel: `Move ${name} up` }, "↑");
  const row = make(
    "li",
    {},
    make("span", {}, name),
    make("select", { name, ariaLabel: name }, ...choices),
    up,
  );
  up.addEventListener("click", () => {
    row.previousElementSibling?.before(row);
    up.focus();
  });
  return row;
}

/** Resolves to the project's arguments, or to undefined if the user cancels. */
export async function askRoles(
  files: ReadonlyMap<string, Bytes>,
  judge: Program,
): Promise<string[] | undefined> {
  const dialog = find("roles-dialog", HTMLDialogElement);
  const list = find("roles", HTMLElement);
  list.replaceChildren(...suggest(files, judge).map(([name, role]) => makeRow(name, role)));
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const named = (role: Role): string[] =>
    [...list.querySelectorAll("select")]
      .filter(({ value }) => value === role)
      .map(({ name }) => name);
  const words = [
    ...named("symbols").map((name) => `--symbols=${name}`),
    ...named("patch").map((name) => `--patch=${name}`),
    "--",
    ...named("program"),
  ];
  return dialog.returnValue ? words : undefined;
}
