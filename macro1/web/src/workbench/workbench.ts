// The workbench beside the screen. It joins the editor, the problems and the debugger to the
// workspace and the player, and does no work while it is hidden.

import { find, onClick } from "../dom";
import { tryStorage } from "../files/drafts";
import { optionsOf, withOptions } from "../files/project";
import type { Player } from "../player/player";
import type { Workspace } from "../workspace";
import { Breakpoints } from "./breakpoints";
import { connectConsole } from "./console";
import { connectLights } from "./lights";
import { showProblems } from "./problems";
import { Sources } from "./sources";

const shownKey = "macro1 workbench";

export class Workbench {
  private readonly element = find("workbench", HTMLElement);
  private readonly button = onClick("show-workbench", () => {
    this.show(this.element.hidden);
    this.element.scrollIntoView({ block: "nearest" }); // On a phone it is below the screen.
  });
  private readonly breakpoints: Breakpoints;
  /** Made when the workbench is first shown. */
  private sources: Sources | undefined;
  private stoppedAt = "";

  constructor(
    private readonly player: Player,
    private readonly workspace: Workspace,
  ) {
    this.breakpoints = new Breakpoints(player, workspace);
    connectConsole(player, this.breakpoints);
    connectLights(player, this.element);
    onClick("options", () => this.askOptions());
    let isNewProject = true;
    workspace.opened.listen(() => {
      isNewProject = true;
      this.sources?.closeAll();
    });
    workspace.built.listen(() => {
      const isWanted =
        !workspace.latest.build.isSound || tryStorage(() => localStorage.getItem(shownKey));
      if (isNewProject && isWanted && this.element.hidden) {
        this.show(true);
      } else {
        this.refresh();
      }
      isNewProject = false;
    });
    player.changed.listen(() => this.followMachine());
  }

  showFile(name: string): void {
    this.show(true);
    this.sources?.select(name);
  }

  private askOptions(): void {
    const { project } = this.workspace;
    const options = optionsOf(project);
    const answer = prompt("The options of macro1-play, such as --start=100 --lenient:", options);
    if (answer !== null && answer !== options) {
      this.workspace.editOptions(withOptions(project, answer));
    }
  }

  private show(isShown: boolean): void {
    this.element.hidden = !isShown;
    this.button.ariaPressed = String(isShown);
    tryStorage(() => localStorage.setItem(shownKey, isShown ? "shown" : ""));
    this.refresh();
    this.followMachine();
  }

  private refresh(): void {
    if (!this.element.hidden) {
      const sources = (this.sources ??= new Sources(this.workspace, this.breakpoints));
      sources.refresh();
      showProblems(this.workspace, (range) => sources.goTo(range));
    }
  }

  /** Marks the line at which the machine stands still. */
  private followMachine(): void {
    const { state, isRunning } = this.player;
    const range = state && !isRunning && this.workspace.isCurrent ? state.range : null;
    const stoppedAt = range ? `${state?.time} ${range.file} ${range.line}` : "";
    if (!this.element.hidden && this.sources && stoppedAt !== this.stoppedAt) {
      this.stoppedAt = stoppedAt;
      this.sources.markNext(range);
    }
  }
}
