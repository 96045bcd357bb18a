// One instance of the WebAssembly module, and the way that bytes go in and out of it. The C side is
// in ../../glue. It uses the system only to print a last message and exit, as a command does when
// it runs out of memory; here that becomes an exception, and the instance is of no further use.

import type { Bytes } from "../files/project";

/** The functions of glue/glue.h, without their m1_web_ prefix. */
interface Glue {
  input(size: number): number;
  reply_data(): number;
  reply_size(): number;
  clear(): void;
  add_argument(): void;
  name_file(): void;
  fill_file(): void;
  load(): void;
  is_text(): number;
  colours(): void;
  words(): void;
  source(): void;
  hover(line: number, column: number): void;
  definition(line: number, column: number): void;
  completions(line: number, column: number): void;
  tape(): void;
  listing(): void;
  punched(): void;
  command(): void;
  play(): void;
  run(microseconds: number): number;
  state(): void;
  set_breakpoint(line: number, isOn: boolean): number;
  breakpoints(): void;
  set_boxes(bits: number): void;
  set_switches(sense: number, testWord: number): void;
  set_pen(isDown: boolean, x: number, y: number): void;
  set_screens(count: number): void;
  type(): void;
  mount(): void;
  paint(screen: number, size: number): number;
  listen(isOn: boolean): void;
  samples(): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  readonly glue: Glue;
  private readonly memory: WebAssembly.Memory;
  private lastWords = "";

  constructor(module: WebAssembly.Module) {
    const notSupported = 58;
    const system: Record<string, (...values: number[]) => number> = {};
    for (const { name } of WebAssembly.Module.imports(module)) {
      system[name] = () => notSupported;
    }
    system.fd_write = (_file, pieces, count, written) => this.print(pieces, count, written);
    system.environ_sizes_get = (count, size) => {
      this.bytesAt(count, 4).fill(0);
      this.bytesAt(size, 4).fill(0);
      return 0;
    };
    system.proc_exit = () => {
      throw new Error(this.lastWords.trim());
    };
    const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
    const functions = Object.entries(exports).map(([name, f]) => [name.replace("m1_web_", ""), f]);
    this.glue = Object.fromEntries(functions) as Glue;
    this.memory = exports.memory as WebAssembly.Memory;
    (exports._initialize as () => void)();
  }

  /** Sets the input of the next call: `instance.given(text).command()`. */
  given(input: string | Bytes): Glue {
    const bytes = typeof input === "string" ? encoder.encode(input) : input;
    this.bytesAt(this.glue.input(bytes.length), bytes.length).set(bytes);
    return this.glue;
  }

  /** A view of the module's memory, which is good until the next call. */
  bytesAt(address: number, size: number): Bytes {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /** A copy of the last call's reply. */
  reply(): Bytes {
    return this.bytesAt(this.glue.reply_data(), this.glue.reply_size()).slice();
  }

  replyAsJson(): unknown {
    return JSON.parse(decoder.decode(this.reply()));
  }

  private print(pieces: number, count: number, written: number): number {
    const view = new DataView(this.memory.buffer);
    let total = 0;
    for (let at = pieces; at < pieces + 8 * count; at += 8) {
      const piece = this.bytesAt(view.getUint32(at, true), view.getUint32(at + 4, true));
      this.lastWords += decoder.decode(piece);
      total += piece.length;
    }
    view.setUint32(written, total, true);
    return 0;
  }
}
