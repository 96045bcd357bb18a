// The shapes of what the C side answers. Lines and columns count from 0, and columns are in UTF-16
// units of the file as it was given, as an editor counts them.

export interface Range {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Remark {
  readonly text: string;
  readonly range: Range | null;
}

export interface Problem extends Remark {
  readonly isError: boolean;
  readonly name: string;
  readonly notes: readonly Remark[];
}

/** The answers to questions about the name at a place. */
export interface NameAnswers {
  readonly hover: Remark;
  readonly definition: Range | null;
  readonly completions: {
    /** A choice takes the place of so many characters before the cursor. */
    readonly typed: number;
    readonly options: readonly { label: string; detail: string }[];
  };
}

/** What came of loading a project. */
export interface Build {
  /** True if the program is in the machine, ready to run. */
  readonly isSound: boolean;
  /** True if it would be, had its tape said where to start. */
  readonly lacksStart?: boolean;
  readonly title: string;
  /** The files that were read as sources, included ones too. */
  readonly sources: readonly string[];
  readonly problems: readonly Problem[];
  /** The problems as the commands print them. */
  readonly messages: string;
}

/** Text from the typewriter in either colour, from the debugger, or about a fault. */
export type Output = readonly [kind: "black" | "red" | "printed" | "message", text: string];

export interface MachineState {
  /** "busy" while a run is unfinished, and otherwise why the last one ended. */
  readonly activity: "busy" | "stopped" | "halted" | "fault";
  /** The next instruction's address in words, as "loop+2 (0104)", and its line. */
  readonly where: string;
  readonly range: Range | null;
  /** In microseconds. */
  readonly time: number;
  readonly pc: number;
  readonly word: number;
  readonly ac: number;
  readonly io: number;
  readonly overflow: number;
  readonly flags: number;
  readonly sense: number;
  readonly testWord: number;
  readonly screens: number;
  readonly hasPlotted: boolean;
  readonly awaitsKey: boolean;
  /** All since the state was last asked for. */
  readonly output: readonly Output[];
}

/** What a line put in core. */
export interface LineWords {
  readonly address: number;
  readonly count: number;
  /** The first of them, unless they are only set aside. */
  readonly word: number | undefined;
}
