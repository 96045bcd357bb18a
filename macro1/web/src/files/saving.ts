// The Save dialog: the sources, the page itself with the edits in it, and what the program makes.

import { find, make, onClick } from "../dom";
import type { Player } from "../player/player";
import type { Screens } from "../player/screens";
import type { Workspace } from "../workspace";
import { pageWith } from "./carried";
import { baseName, type Bytes, isInLibrary, mainFile, pack } from "./project";

/** Some browsers fetch the address only when the user has chosen a folder. In milliseconds. */
const addressLife = 600_000;

export function download(name: string, content: Blob | Bytes | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: baseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), addressLife);
}

export function connectSaving(player: Player, workspace: Workspace, screens: Screens): void {
  const dialog = find("save-dialog", HTMLDialogElement);

  const item = (name: string, detail: string, save?: () => void): HTMLElement => {
    const button = make("button", { type: "button", disabled: !save, onclick: save ?? null });
    button.append(make("b", {}, name), make("small", {}, detail));
    return make("li", {}, button);
  };
  const file = (name: string, detail: string, bytes: Bytes | undefined): HTMLElement =>
    item(name, detail, bytes?.length ? () => download(name, bytes) : undefined);

  onClick("save", () => {
    const { project } = workspace;
    const stem = baseName(mainFile(project)).replace(/\.[^.]*$/, "");
    // A tape of the last good program would not be a tape of the sources beside it.
    const sound = workspace.isCurrent ? player.program : undefined;
    const unless = (detail: string): string => (sound ? detail : "Mend the errors first");
    const punched = player.program?.output("punched");
    const savePicture = (): void => {
      screens.picture().toBlob((blob) => blob && download(`${stem}.png`, blob));
    };
    const savePage = (): void => download(`${stem}.html`, pageWith(pack(project)));
    find("products", HTMLElement).replaceChildren(
      file(`${stem}.rim`, unless("The paper tape"), sound?.output("tape")),
      file(`${stem}.lst`, unless("The listing of the sources"), sound?.output("listing")),
      item(`${stem}.png`, "A picture of the screen", savePicture),
      item(`${stem}.html`, "This page, with these files in it", savePage),
      ...(punched?.length ? [file("punched.bin", "What the program has punched", punched)] : []),
    );
    const sources = [...project.files]
      .filter(([name]) => !isInLibrary(name))
      .map(([name, bytes]) => item(name, "", () => download(name, bytes)));
    find("sources", HTMLElement).replaceChildren(...sources);
    dialog.showModal();
  });
}
