// The project's files, a tab for each, over one editor. Files of the library that the program
// includes have tabs too, and cannot be changed.

import type { Range } from "../core/replies";
import { find, make, onClick } from "../dom";
import { library } from "../files/carried";
import {
  baseName,
  type Bytes,
  isInLibrary,
  mainFile,
  withFile,
  withoutFile,
  withSourceFor,
} from "../files/project";
import { download } from "../files/saving";
import type { Workspace } from "../workspace";
import type { Breakpoints } from "./breakpoints";
import { Editor } from "./editor";
import type { LineMarks } from "./margin";

export class Sources {
  private readonly tabs = find("tabs", HTMLElement);
  private readonly remove = onClick("remove-file", () => this.removeFile());
  private readonly convert = onClick("make-source", () => this.makeSource());
  private readonly editor: Editor;
  private selected = "";
  private shownTabs = "";
  private next: Range | null = null;

  constructor(
    private readonly workspace: Workspace,
    private readonly breakpoints: Breakpoints,
  ) {
    this.editor = new Editor(find("editor", HTMLElement), {
      edit: (bytes, moveLine) => {
        breakpoints.move(this.selected, moveLine);
        workspace.edit(withFile(workspace.project, this.selected, bytes));
      },
      latest: () => workspace.latest,
      goTo: (range) => this.goTo(range),
      toggleBreakpoint: (line) => breakpoints.toggle(this.selected, line),
      save: () => download(this.selected, this.bytesOf(this.selected) ?? ""),
    });
    breakpoints.changed.listen(() => this.editor.markLines(this.lineMarks()));
    onClick("add-file", () => this.addFile());
  }

  closeAll(): void {
    this.editor.closeAll();
    this.selected = "";
  }

  select(name: string): void {
    if (name !== this.selected) {
      this.selected = name;
      this.refresh();
    }
  }

  goTo(range: Range): void {
    if (this.bytesOf(range.file)) {
      this.select(range.file);
      this.editor.select(range);
    }
  }

  /**
   * Marks the line of the machine's next instruction, or clears the mark. The line is brought into
   * view unless the user is editing, since a program may stop after every key.
   */
  markNext(range: Range | null): void {
    this.next = range;
    if (range && this.bytesOf(range.file) && !this.editor.hasFocus) {
      this.select(range.file);
      this.editor.reveal(range.line);
    }
    this.editor.markLines(this.lineMarks());
  }

  /** Brings the tabs and the editor up to date with the latest build. */
  refresh(): void {
    const { project, latest } = this.workspace;
    if (!this.bytesOf(this.selected)) {
      this.selected = mainFile(project);
    }
    const name = this.selected;
    const bytes = this.bytesOf(name) ?? new Uint8Array();
    const isOwn = !isInLibrary(name);
    const isText = this.editor.holds(name, bytes) || latest.isText(bytes);
    find("editor", HTMLElement).hidden = !isText;
    find("no-source", HTMLElement).hidden = isText;
    this.remove.disabled = !isOwn || name === mainFile(project);
    this.convert.hidden = isText || latest.sourceOf(name).length === 0;
    this.showTabs();
    if (isText) {
      this.editor.open(name, bytes, isOwn);
      this.editor.annotate({
        colours: latest.colours(name),
        words: latest.wordsByLine(name),
        problems: latest.build.problems,
        marks: this.lineMarks(),
      });
    }
  }

  private bytesOf(name: string): Bytes | undefined {
    return this.workspace.project.files.get(name) ?? library.get(name);
  }

  private lineMarks(): LineMarks {
    const next = this.next?.file === this.selected ? this.next.line : undefined;
    return { breakpoints: this.breakpoints.linesOf(this.selected), next };
  }

  private showTabs(): void {
    const { project, latest } = this.workspace;
    const own = [...project.files.keys()].filter((name) => !isInLibrary(name));
    const included = latest.build.sources.filter(isInLibrary);
    const names = [...new Set([mainFile(project), ...own, ...included, this.selected])];
    if (this.shownTabs !== JSON.stringify(names)) {
      this.shownTabs = JSON.stringify(names);
      const label = (name: string): string => (isInLibrary(name) ? `<${baseName(name)}>` : name);
      this.tabs.replaceChildren(
        ...names.map((name) =>
          make("button", { value: name, onclick: () => this.select(name) }, label(name)),
        ),
      );
    }
    for (const tab of this.tabs.querySelectorAll("button")) {
      const problems = latest.build.problems.filter(({ range }) => range?.file === tab.value);
      tab.className = problems.some(({ isError }) => isError)
        ? "error"
        : problems.length
          ? "warning"
          : "";
      if (tab.value === this.selected && tab.ariaCurrent !== "true") {
        tab.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
      tab.ariaCurrent = String(tab.value === this.selected);
    }
  }

  private addFile(): void {
    const name = prompt('A name for the new file, which #include "NAME" brings in:')?.trim();
    if (name && !this.bytesOf(name)) {
      this.workspace.edit(withFile(this.workspace.project, name, new Uint8Array()));
    }
    if (name) {
      this.select(name);
    }
  }

  private makeSource(): void {
    const { project, latest } = this.workspace;
    const tape = this.selected;
    const name = `${tape}.mac`;
    if (!project.files.has(name) || confirm(`Replace ${name}, with any edits to it?`)) {
      this.selected = name;
      this.workspace.edit(withSourceFor(project, tape, name, latest.sourceOf(tape)));
    }
  }

  private removeFile(): void {
    if (confirm(`Remove ${this.selected}, with any edits to it?`)) {
      this.workspace.edit(withoutFile(this.workspace.project, this.selected));
    }
  }
}
