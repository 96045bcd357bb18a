// The open project, and what the assembler makes of it. There are two instances of the module, and
// each change is loaded into the one that is not running. If it is sound they trade places; if
// not, the last good program has never been touched.

import type { Program } from "./core/program";
import type { Build } from "./core/replies";
import type { Project } from "./files/project";
import { hideNotice } from "./notice";
import type { Player } from "./player/player";
import { Signal } from "./signal";

/** A project that takes longer than this to load is loaded when the typing pauses. In ms. */
const slowLoad = 100;
const typingPause = 500;
/** So much of the first load may be the browser compiling the module. */
const warmingUp = 500;

export class Workspace {
  readonly opened = new Signal();
  readonly edited = new Signal();
  readonly built = new Signal();

  project: Project;
  /** What the project was last loaded into, whether or not it was sound. */
  latest: Program;
  /** Whether any version of this project has been sound. */
  private hasRun = false;
  private loadTime = 0;
  private timer = 0;

  constructor(
    private readonly player: Player,
    private readonly programs: readonly [Program, Program],
  ) {
    this.latest = programs[0];
    this.project = this.latest.project;
    // Whatever the user turns to next should find the edits loaded.
    addEventListener("focusout", () => {
      if (this.latest.project !== this.project) {
        queueMicrotask(() => this.build());
      }
    });
  }

  /** Whether any program is on the machine, if only that of an earlier project. */
  get hasProgram(): boolean {
    return this.player.program !== undefined;
  }

  /** Whether the machine runs the text that the editor shows. */
  get isCurrent(): boolean {
    return this.player.program === this.latest && this.latest.project === this.project;
  }

  /** What would come of loading a project. Nothing that the user sees is changed. */
  tryOut(project: Project): Build {
    const trial = this.spare();
    trial.load(project);
    const { build } = trial;
    if (trial === this.latest) {
      trial.load(this.project);
    }
    return build;
  }

  open(project: Project): void {
    this.project = project;
    this.hasRun = false;
    hideNotice();
    this.opened.send();
    this.build();
    this.loadTime -= warmingUp;
  }

  edit(project: Project): void {
    this.project = project;
    this.edited.send();
    clearTimeout(this.timer);
    if (this.loadTime > slowLoad) {
      this.timer = setTimeout(() => this.build(), typingPause);
    } else {
      this.build();
    }
  }

  /** Options may set the switches, so after this edit the machine keeps none of its settings. */
  editOptions(project: Project): void {
    this.hasRun = false;
    this.edit(project);
  }

  private spare(): Program {
    return this.programs[this.player.program === this.programs[0] ? 1 : 0];
  }

  private build(): void {
    clearTimeout(this.timer);
    const began = performance.now();
    this.latest = this.spare();
    this.latest.load(this.project);
    this.loadTime = performance.now() - began;
    if (this.latest.build.isSound) {
      this.player.start(this.latest, !this.hasRun);
      this.hasRun = true;
    }
    this.built.send();
  }
}
