// The program that is on the machine, and the operator's hold on it. Whatever moves the machine is
// a command to the debugger: playing is one long `run`, which the clock lets go on a frame at a
// time. So breakpoints, watches and stepping back work the same in play as in the console.

import type { Program } from "../core/program";
import type { MachineState } from "../core/replies";
import { showNotice } from "../notice";
import { Signal } from "../signal";
import { startClock } from "./clock";

export class Player {
  /** A program is loaded and about to run. The value is false if it is the last one over again. */
  readonly started = new Signal<boolean>();
  /** A frame begins, so many microseconds after the last. Now is the time to set inputs. */
  readonly ticking = new Signal<number>();
  readonly changed = new Signal<MachineState>();

  program: Program | undefined;
  state: MachineState | undefined;
  speed = 1;
  private isPaused = false;
  private isPlaying = false;
  private hasChosenScreens = false;

  constructor() {
    startClock((microseconds) => {
      this.ticking.send(microseconds);
      if (this.isRunning) {
        this.act((program) => program.run(microseconds * this.speed));
      }
    });
  }

  get isRunning(): boolean {
    return this.program !== undefined && this.state?.activity === "busy" && !this.isPaused;
  }

  /** Runs a program from its start. The switches stay as they are, unless the project is new. */
  start(program: Program, isNewProject: boolean): void {
    this.hasChosenScreens &&= !isNewProject;
    if (this.state && !isNewProject) {
      program.setSwitches(this.state.sense, this.state.testWord);
      if (this.hasChosenScreens || this.state.screens > 1) {
        program.setScreens(this.state.screens);
      }
    }
    this.program = program;
    this.isPaused = false;
    this.play(program);
    this.state = program.takeState();
    this.started.send(isNewProject);
    this.changed.send(this.state);
  }

  restart(): void {
    this.program?.load(this.program.project);
    if (this.program?.build.isSound) {
      this.start(this.program, false);
    }
  }

  togglePause(): void {
    if (this.isRunning) {
      this.act(() => (this.isPaused = true));
    } else {
      this.resume();
    }
  }

  resume(): void {
    this.isPaused = false;
    this.act((program) => {
      if (this.state?.activity !== "busy") {
        this.play(program);
      }
    });
  }

  /** Presses Start with an address, which may be any expression. */
  pressStart(address: string): void {
    this.command(`start ${address}`);
    const refusal = this.state?.output.find(([kind]) => kind === "message");
    if (refusal) {
      showNotice("The machine cannot start there.", refusal[1]);
    } else {
      this.resume();
    }
  }

  /** A command that takes no machine time, as `print` does, leaves a game playing. */
  command(text: string): void {
    const wasPlaying = this.isRunning && this.isPlaying;
    this.isPaused = this.isPlaying = false;
    this.act((program) => {
      program.command(text);
      if (!program.run(1) && wasPlaying) {
        this.play(program);
      }
    });
  }

  setSwitches(sense: number, testWord: number): void {
    this.act((program) => program.setSwitches(sense, testWord));
  }

  setScreens(count: number): void {
    this.hasChosenScreens = true;
    this.act((program) => program.setScreens(count));
  }

  private play(program: Program): void {
    this.isPlaying = true;
    program.play();
  }

  /** Does something to the machine, and tells the page what has come of it. */
  private act(change: (program: Program) => void): void {
    const { program } = this;
    if (!program) {
      return;
    }
    try {
      change(program);
      this.state = program.takeState();
    } catch (error) {
      program.giveUp(error);
      showNotice("The simulator had to stop, and has begun again.", program.build.messages);
      program.load(program.project);
      this.state = program.takeState();
    }
    this.changed.send(this.state);
  }
}
