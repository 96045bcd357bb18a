// The operator's panel: sense switches, test word, Start and Continue. The switches show what the
// machine has, so they follow the command line and the console too.

import { find, make, octal, onClick } from "../dom";
import type { Player } from "./player";

/** A row of toggle switches for the bits of a number, the highest first. */
class Switches {
  private readonly inputs: HTMLInputElement[];

  constructor(id: string, labels: string[], tabIndex: number, changed: () => void) {
    this.inputs = labels.map((title) =>
      make("input", { type: "checkbox", title, ariaLabel: title, tabIndex, onchange: changed }),
    );
    find(id, HTMLElement).append(...this.inputs);
  }

  get value(): number {
    return this.inputs.reduce((value, input) => value * 2 + Number(input.checked), 0);
  }

  set value(value: number) {
    this.inputs.forEach((input, index) => {
      input.checked = ((value >> (this.inputs.length - 1 - index)) & 1) === 1;
    });
  }
}

function labels(count: number, label: (index: number) => string): string[] {
  return Array.from({ length: count }, (_, index) => label(index));
}

export function connectPanel(player: Player): void {
  const apply = (): void => player.setSwitches(sense.value, testWord.value);
  const sense = new Switches(
    "sense",
    labels(6, (i) => `Sense switch ${i + 1}`),
    0,
    apply,
  );
  // From the keyboard the test word is typed in octal, which spares eighteen stops of the Tab key.
  const testWord = new Switches(
    "test-word",
    labels(18, (i) => `Test word bit ${i}`),
    -1,
    apply,
  );
  const digits = find("test-word-digits", HTMLInputElement);
  const address = find("start-address", HTMLInputElement);
  const twoScreens = onClick("two-screens", () =>
    player.setScreens(player.state?.screens === 2 ? 1 : 2),
  );

  digits.addEventListener("input", () => {
    if (digits.validity.valid) {
      player.setSwitches(sense.value, parseInt(digits.value || "0", 8));
    }
  });
  digits.addEventListener("blur", () => (digits.value = octal(testWord.value, 6)));
  find("start", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    player.pressStart(address.value.trim() || address.placeholder);
  });
  const resume = onClick("continue", () => player.resume());

  player.started.listen(() => (address.placeholder = octal(player.state?.pc ?? 0, 4)));
  player.changed.listen((state) => {
    sense.value = state.sense;
    testWord.value = state.testWord;
    twoScreens.ariaPressed = String(state.screens === 2);
    resume.classList.toggle("suggested", state.activity === "halted");
    if (document.activeElement !== digits && digits.value !== octal(state.testWord, 6)) {
      digits.value = octal(state.testWord, 6);
    }
  });
}
