// A project is what macro1-play was given: a command line, and the files that it names or includes.
// The page hands both to the same C code that the commands use, so every option means the same here.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Project {
  /** Each option is one word, as "--patch=fix.mac". The program's own files follow a "--". */
  readonly arguments: readonly string[];
  readonly files: ReadonlyMap<string, Bytes>;
}

/** A project as JSON, in a page and in the browser's storage. Contents are in base64. */
export interface PackedProject {
  readonly arguments: readonly string[];
  readonly files: readonly (readonly [name: string, content: string])[];
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) {
    bytes[i] = binary.charCodeAt(i);
  }
  return bytes;
}

function toBase64(bytes: Bytes): string {
  const mostArguments = 8192;
  let binary = "";
  for (let i = 0; i < bytes.length; i += mostArguments) {
    binary += String.fromCharCode(...bytes.subarray(i, i + mostArguments));
  }
  return btoa(binary);
}

export function unpack(packed: PackedProject): Project {
  const files = new Map(packed.files.map(([name, content]) => [name, fromBase64(content)]));
  return { arguments: packed.arguments, files };
}

export function pack(project: Project): PackedProject {
  const files = [...project.files].map(([name, bytes]) => [name, toBase64(bytes)] as const);
  return { arguments: project.arguments, files };
}

export function withFile(project: Project, name: string, bytes: Bytes): Project {
  return { ...project, files: new Map(project.files).set(name, bytes) };
}

/** The ways in which an argument can name a file. */
const namings = ["", "--patch=", "--symbols=", "--reader="];

/** Takes a file out, and the arguments that name it. */
export function withoutFile(project: Project, name: string): Project {
  const files = new Map(project.files);
  files.delete(name);
  const words = project.arguments.filter((word) => !namings.some((start) => word === start + name));
  return { arguments: words, files };
}

/** Puts a source in the place of a tape, whose kind --input may have given. */
export function withSourceFor(project: Project, tape: string, name: string, text: Bytes): Project {
  const rename = (word: string): string => {
    const start = namings.find((each) => word === each + tape);
    return start === undefined ? word : start + name;
  };
  const words = project.arguments.filter((word) => !word.startsWith("--input=")).map(rename);
  return { ...withFile(withoutFile(project, tape), name, text), arguments: words };
}

/** Adds an option after the others, unless it is there. */
export function withOption(project: Project, option: string): Project {
  if (project.arguments.includes(option)) {
    return project;
  }
  const end = project.arguments.indexOf("--");
  return { ...project, arguments: project.arguments.toSpliced(end, 0, option) };
}

/** The options as a line to edit. */
export function optionsOf(project: Project): string {
  return project.arguments.slice(0, project.arguments.indexOf("--")).join(" ");
}

/**
 * Replaces the options. Each begins at a space and a dash before a letter or a second dash, so a
 * value such as "game - Copy.mac" or "3 -4" needs no quotes.
 */
export function withOptions(project: Project, line: string): Project {
  const options = line
    .trim()
    .split(/\s+(?=-[-a-z])/i)
    .filter((option) => option && option !== "--")
    .map((option) => option.replace(/^(--[\w-]+)\s+/, "$1=").replace(/^(-\w)\s+/, "$1"));
  const files = project.arguments.slice(project.arguments.indexOf("--"));
  return { ...project, arguments: [...options, ...files] };
}

/** The program's first file, which gives the project its name. */
export function mainFile(project: Pick<Project, "arguments">): string {
  return project.arguments[project.arguments.indexOf("--") + 1] ?? "";
}

/** Whether a file is one of the library's, which `#include <...>` finds. */
export function isInLibrary(name: string): boolean {
  return name.startsWith("<library>/");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
