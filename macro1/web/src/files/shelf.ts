// The Open dialog's lists: the user's edited programs, the page's own, the examples and the library.

import { find, make, onClick } from "../dom";
import { examples, library, ownProject } from "./carried";
import { type Draft, listDrafts } from "./drafts";
import type { Keeper } from "./keeper";
import { baseName, mainFile, unpack } from "./project";

const newProgram = `a new program

/ It draws one point, which drifts up and to the right.

100/
go,\tlac pos
\tlio pos
\tdpy
\tidx pos
\tjmp go

pos,\t0

start go
`;

export function connectShelf(keeper: Keeper, showLibraryFile: (name: string) => void): void {
  const dialog = find("open-dialog", HTMLDialogElement);

  const item = (name: string, detail: string, act: () => void): HTMLElement => {
    const onclick = (): void => {
      dialog.close();
      act();
    };
    const text = [make("b", {}, name), make("small", {}, detail)];
    return make("li", {}, make("button", { type: "button", onclick }, ...text));
  };
  const fill = (id: string, items: HTMLElement[]): void => {
    const section = find(id, HTMLElement);
    section.hidden = items.length === 0;
    section.querySelector("ul")?.replaceChildren(...items);
  };

  const draftItem = (draft: Draft): HTMLElement => {
    const name = baseName(mainFile(draft.project));
    const when = new Date(draft.savedAt).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const row = item(name, when, () => keeper.open(unpack(draft.project), draft));
    const onclick = (): void => {
      if (confirm(`Discard your edits to ${name}? This cannot be undone.`)) {
        keeper.discard(draft);
        fill("drafts", listDrafts().map(draftItem));
      }
    };
    row.append(make("button", { type: "button", className: "discard", onclick }, "Discard"));
    return row;
  };

  onClick("open", () => {
    keeper.store();
    fill("drafts", listDrafts().map(draftItem));
    fill("programs", [
      item(baseName(mainFile(ownProject)), "This page's program, as it came", () =>
        keeper.open(unpack(ownProject)),
      ),
      item("new.mac", "A few lines to begin with", () => {
        const files = new Map([["new.mac", new TextEncoder().encode(newProgram)]]);
        keeper.open({ arguments: ["--", "new.mac"], files });
      }),
    ]);
    fill(
      "example-list",
      examples.map((each) => item(each.title, each.summary, () => keeper.open(unpack(each)))),
    );
    fill(
      "library-list",
      [...library.keys()].map((name) => item(baseName(name), "", () => showLibraryFile(name))),
    );
    dialog.showModal();
  });
}
