// The breakpoints of the margin. They are kept by line, so that they follow edits, and are set anew
// in each machine that starts. While the text has errors its lines say nothing about the running
// program, so changes wait for the next sound build.

import type { Player } from "../player/player";
import { Signal } from "../signal";
import type { Workspace } from "../workspace";

export class Breakpoints {
  readonly changed = new Signal();
  private files = new Map<string, ReadonlySet<number>>();

  constructor(
    private readonly player: Player,
    private readonly workspace: Workspace,
  ) {
    workspace.opened.listen(() => this.files.clear());
    player.started.listen(() => {
      for (const [file, lines] of workspace.isCurrent ? this.files : []) {
        this.files.set(file, new Set([...lines].map((line) => this.set(file, line, true))));
      }
    });
  }

  linesOf(file: string): ReadonlySet<number> {
    return this.files.get(file) ?? new Set();
  }

  toggle(file: string, line: number): void {
    const lines = new Set(this.linesOf(file));
    const isOn = !lines.delete(line);
    const taken = this.set(file, line, isOn);
    this.files.set(file, isOn ? lines.add(taken) : lines);
    this.changed.send();
  }

  move(file: string, moveLine: (line: number) => number): void {
    this.files.set(file, new Set([...this.linesOf(file)].map(moveLine)));
  }

  /** Takes them from the machine, where a command may have set or cleared some. */
  readBack(): void {
    const { program } = this.player;
    if (program && this.workspace.isCurrent) {
      this.files = new Map(
        program.build.sources.map((file) => [file, program.breakpointLines(file)]),
      );
      this.changed.send();
    }
  }

  /** Returns the line at which the machine will stop, which may be a later one. */
  private set(file: string, line: number, isOn: boolean): number {
    const program = this.workspace.isCurrent ? this.player.program : undefined;
    const taken = program?.setBreakpoint(file, line, isOn) ?? -1;
    return taken < 0 ? line : taken;
  }
}
