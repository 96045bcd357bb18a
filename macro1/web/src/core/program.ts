// A project loaded into an instance of the module: what the assembler made of it and, if that was
// sound, a machine that runs it. Loading again reuses the instance's memory.

import type { Bytes, Project } from "../files/project";
import { Instance } from "./instance";
import type { Build, LineWords, MachineState, NameAnswers } from "./replies";

function failedBuild(error: unknown): Build {
  const text = error instanceof Error ? error.message : String(error);
  const problem = { isError: true, name: "", text, range: null, notes: [] };
  return { isSound: false, title: "", sources: [], problems: [problem], messages: text };
}

export class Program {
  project: Project = { arguments: [], files: new Map() };
  build = failedBuild("No program is loaded.");
  private instance: Instance;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly library: Project["files"],
  ) {
    this.instance = new Instance(module);
  }

  load(project: Project): void {
    this.project = project;
    try {
      this.instance.glue.clear();
      for (const [name, bytes] of new Map([...this.library, ...project.files])) {
        this.addFile(name, bytes);
      }
      for (const argument of project.arguments) {
        this.instance.given(argument).add_argument();
      }
      this.instance.glue.load();
      this.build = this.instance.replyAsJson() as Build;
    } catch (error) {
      this.giveUp(error);
    }
  }

  /** Puts a fresh instance in the place of one that has thrown. */
  giveUp(error: unknown): void {
    this.build = failedBuild(error);
    this.instance = new Instance(this.module);
    this.instance.glue.clear();
  }

  private addFile(name: string, bytes: Bytes): void {
    this.instance.given(name).name_file();
    this.instance.given(bytes).fill_file();
  }

  // Asking about the sources.

  /** Whether the bytes can be edited as text, as against a tape or a picture. */
  isText(bytes: Bytes): boolean {
    return this.instance.given(bytes).is_text() !== 0;
  }

  /** Four numbers for each coloured stretch, in order: line, column, end column and colour. */
  colours(file: string): Uint32Array {
    this.instance.given(file).colours();
    return new Uint32Array(this.instance.reply().buffer);
  }

  wordsByLine(file: string): Map<number, LineWords> {
    this.instance.given(file).words();
    const numbers = new Int32Array(this.instance.reply().buffer);
    const lines = new Map<number, LineWords>();
    for (let i = 0; i < numbers.length; i += 4) {
      const [line = 0, address = 0, count = 0, word = 0] = numbers.subarray(i, i + 4);
      lines.set(line, { address, count, word: word < 0 ? undefined : word });
    }
    return lines;
  }

  askAboutName<Q extends keyof NameAnswers>(
    question: Q,
    file: string,
    line: number,
    column: number,
  ): NameAnswers[Q] {
    this.instance.given(file)[question](line, column);
    return this.instance.replyAsJson() as NameAnswers[Q];
  }

  /** A source for a file that is a tape. It is empty if none can be made. */
  sourceOf(file: string): Bytes {
    this.instance.given(file).source();
    return this.instance.reply();
  }

  /** The program's tape, its listing, or the tape that it has punched. Empty if there is none. */
  output(kind: "tape" | "listing" | "punched"): Bytes {
    this.instance.glue[kind]();
    return this.instance.reply();
  }

  // Running. All of these need a sound build.

  /** Gives the debugger a line, in place of any command that it has not finished. */
  command(text: string): void {
    this.instance.given(text).command();
  }

  /** Gives it the command to run for as long as the program will. */
  play(): void {
    this.instance.glue.play();
  }

  /**
   * Lets the present command go on for at most this much machine time. Returns false if it is over,
   * and has not moved the machine.
   */
  run(microseconds: number): boolean {
    return this.instance.glue.run(microseconds) !== 0;
  }

  takeState(): MachineState {
    this.instance.glue.state();
    return this.instance.replyAsJson() as MachineState;
  }

  /** A line with no instruction stands for the next that has one. Returns that line, or -1. */
  setBreakpoint(file: string, line: number, isOn: boolean): number {
    return this.instance.given(file).set_breakpoint(line, isOn);
  }

  breakpointLines(file: string): Set<number> {
    this.instance.given(file).breakpoints();
    return new Set(new Uint32Array(this.instance.reply().buffer));
  }

  setBoxes(bits: number): void {
    this.instance.glue.set_boxes(bits);
  }

  setSwitches(sense: number, testWord: number): void {
    this.instance.glue.set_switches(sense, testWord);
  }

  setPen(isDown: boolean, x: number, y: number): void {
    this.instance.glue.set_pen(isDown, x, y);
  }

  setScreens(count: number): void {
    this.instance.glue.set_screens(count);
  }

  /** Types all of the text, or else returns the first character that has no key. */
  type(text: string): string {
    this.instance.given(text).type();
    return new TextDecoder().decode(this.instance.reply());
  }

  /** Puts a file in the tape reader, and returns any messages about it. */
  mount(name: string, bytes: Bytes): string {
    this.addFile(name, bytes);
    this.instance.given(name).mount();
    return new TextDecoder().decode(this.instance.reply());
  }

  /** A screen's pixels, which are good until the next call. */
  paint(screen: number, size: number): ImageData {
    const bytes = this.instance.bytesAt(this.instance.glue.paint(screen, size), size * size * 4);
    return new ImageData(new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length), size);
  }

  listen(isOn: boolean): void {
    this.instance.glue.listen(isOn);
  }

  takeSamples(): Int16Array {
    this.instance.glue.samples();
    return new Int16Array(this.instance.reply().buffer);
  }
}
