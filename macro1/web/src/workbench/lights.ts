// The registers as the console shows them: a lamp for each bit, in threes, and the octal beside it.

import type { MachineState } from "../core/replies";
import { find, make, octal, setText } from "../dom";
import type { Player } from "../player/player";

type Register = "pc" | "word" | "ac" | "io" | "flags" | "overflow";

const registers: [Register, label: string, bits: number][] = [
  ["pc", "PC", 16],
  ["word", "Word", 18],
  ["ac", "AC", 18],
  ["io", "IO", 18],
  ["flags", "Flags", 6],
  ["overflow", "Ovf", 1],
];

function makeRow(register: Register, label: string, bits: number): (state: MachineState) => void {
  const lamps = Array.from({ length: bits }, () => make("i"));
  const digits = make("output", { id: `light-${register}`, ariaLabel: label, ariaLive: "off" });
  const row = make(
    "div",
    { className: register },
    make("b", {}, label),
    make("span", {}, ...lamps),
    digits,
  );
  find("lights", HTMLElement).append(row);
  return (state) => {
    const value = state[register];
    lamps.forEach((lamp, index) =>
      lamp.classList.toggle("lit", ((value >> (bits - 1 - index)) & 1) === 1),
    );
    setText(digits, octal(value, register === "pc" ? 4 : Math.ceil(bits / 3)));
  };
}

export function connectLights(player: Player, workbench: HTMLElement): void {
  const rows = registers.map((register) => makeRow(...register));
  const time = find("time", HTMLElement);
  const show = (): void => {
    const { state } = player;
    if (state && !workbench.hidden) {
      rows.forEach((row) => row(state));
      setText(time, `${(state.time / 1e6).toFixed(6)} s`);
    }
  };
  player.changed.listen(show);
  new ResizeObserver(show).observe(workbench); // It has been hidden or shown.
}
