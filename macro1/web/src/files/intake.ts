// The user's own files, dropped on the page or chosen in its dialog. They become a new program, a
// patch over the present one, or the tape in the reader.

import type { Build } from "../core/replies";
import { find } from "../dom";
import { showNotice } from "../notice";
import type { Player } from "../player/player";
import type { Workspace } from "../workspace";
import type { Keeper } from "./keeper";
import { type Bytes, mainFile, type Project, withFile, withOption } from "./project";
import { askRoles } from "./roles";

type Files = Map<string, Bytes>;

/** As in the commands. A larger file is refused unread. */
const largestMebibytes = 32;

async function read(files: readonly File[]): Promise<Files | undefined> {
  const contents: Files = new Map();
  for (const file of files) {
    try {
      if (file.size > largestMebibytes * 2 ** 20) {
        throw new Error(`it is larger than the limit of ${largestMebibytes} MiB`);
      }
      contents.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      showNotice("That cannot be read.", `${file.name}: ${cause}`);
      return undefined;
    }
  }
  return contents;
}

/**
 * Returns whether a file is worth opening: it runs, or it is a source to mend. If not, as with a
 * damaged tape or a picture, tells the user why.
 */
function admits({ isSound, sources, messages }: Build, file: string): boolean {
  if (!isSound && !sources.includes(file)) {
    showNotice("That cannot be run.", messages);
    return false;
  }
  return true;
}

export function connectIntake(player: Player, workspace: Workspace, keeper: Keeper): void {
  async function run(files: Files): Promise<void> {
    const words =
      files.size > 1 ? await askRoles(files, workspace.latest) : ["--", ...files.keys()];
    if (!words) {
      return;
    }
    let project: Project = { arguments: words, files };
    let build = workspace.tryOut(project);
    const question = "The tape has no start word. If it is whole, at what address does it start?";
    const start = build.lacksStart && prompt(question)?.trim();
    if (start) {
      project = withOption(project, `--start=${start}`);
      build = workspace.tryOut(project);
    }
    if (admits(build, mainFile(project))) {
      keeper.open(project);
    }
  }

  function patch(files: Files): void {
    for (const [name, bytes] of files) {
      const project = withOption(withFile(workspace.project, name, bytes), `--patch=${name}`);
      const replaces = workspace.project.files.has(name);
      if (
        (!replaces || confirm(`Replace the ${name} that is open?`)) &&
        admits(workspace.tryOut(project), name)
      ) {
        workspace.edit(project);
      }
    }
  }

  function mount(files: Files): void {
    const [first] = files;
    const messages = first && player.program?.mount(...first);
    if (first && messages !== undefined) {
      showNotice(messages ? "That cannot be punched." : `${first[0]} is in the reader.`, messages);
    }
  }

  async function take(use: string | undefined, list: FileList | null | undefined): Promise<void> {
    const files = await read([...(list ?? [])]);
    if (!files?.size) {
      return;
    }
    if (use === "patch") {
      patch(files);
    } else if (use === "reader") {
      mount(files);
    } else {
      await run(files);
    }
  }

  const dialog = find("open-dialog", HTMLDialogElement);
  for (const input of dialog.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      dialog.close();
      void take(input.dataset.use, input.files).finally(() => (input.value = ""));
    });
  }

  // While files are dragged over the page, it is covered by a target for each use.
  const targets = find("drop-targets", HTMLElement);
  const onFiles = (
    type: "dragover" | "dragleave" | "drop",
    act: (event: DragEvent, use?: string) => void,
  ): void => {
    addEventListener(
      type,
      (event) => {
        if (event.dataTransfer?.types.includes("Files")) {
          event.preventDefault();
          event.stopPropagation(); // Or the editor would insert the file's text.
          act(event, (event.target as Element).closest<HTMLElement>("[data-use]")?.dataset.use);
        }
      },
      { capture: true },
    );
  };
  onFiles("dragover", (_, use) => {
    dialog.close();
    targets.hidden = false;
    for (const target of targets.querySelectorAll("div")) {
      target.classList.toggle("over", target.dataset.use === use);
    }
  });
  onFiles(
    "dragleave",
    (event, use) => (targets.hidden ||= use !== undefined && !event.relatedTarget),
  );
  onFiles("drop", (event, use) => {
    targets.hidden = true;
    void take(use, event.dataTransfer?.files);
  });
  targets.addEventListener("pointermove", () => (targets.hidden = true)); // No drag is going on.
}
