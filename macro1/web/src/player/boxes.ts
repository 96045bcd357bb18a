// The two control boxes. Their buttons are in page.html, each with its bits in the word that
// `iot 11` reads and with its keys. Keys, fingers and gamepads all press them, and they light up.

import { gamepadBits } from "./gamepads";
import type { Player } from "./player";

/** A game reads the boxes once in each of its frames, and would miss a shorter tap. */
const shortestPress = 100_000; // Microseconds on the wall's clock.

interface Press {
  readonly bits: number;
  /** How much longer it lasts, even if it has been let go. */
  remaining: number;
  isHeld: boolean;
}

/** Whether the element that has the focus has its own use for the key. */
function isTaken({ target, code }: KeyboardEvent): boolean {
  const fields = "input:not([type=checkbox]), textarea, dialog, .cm-editor";
  const selector = code.startsWith("Arrow") ? `${fields}, select, #log` : fields;
  return target instanceof Element && target.closest(selector) !== null;
}

export function connectBoxes(player: Player): void {
  const buttons = [...document.querySelectorAll<HTMLElement>(".box [data-bits]")].map(
    (element) => ({
      element,
      bits: parseInt(element.dataset.bits ?? "", 8),
      keys: element.dataset.keys?.split(" ") ?? [],
    }),
  );
  const presses = new Map<string | number, Press>(); // By key code or by pointer.
  const press = (by: string | number, bits: number): void => {
    presses.set(by, { bits, remaining: shortestPress, isHeld: true });
  };
  const release = (by: string | number): void => {
    const found = presses.get(by);
    if (found) {
      found.isHeld = false;
    }
  };

  addEventListener("keydown", (event) => {
    const button = buttons.find(({ keys }) => keys.includes(event.code));
    if (button && !event.ctrlKey && !event.metaKey && !event.altKey && !isTaken(event)) {
      event.preventDefault();
      if (!event.repeat) {
        press(event.code, button.bits);
      }
    }
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => presses.clear());
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));
  for (const { element, bits } of buttons) {
    element.addEventListener("pointerdown", (event) => press(event.pointerId, bits));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  let lastWord = 0;
  player.ticking.listen((microseconds) => {
    let word = gamepadBits();
    for (const [by, each] of presses) {
      if (each.isHeld || each.remaining > 0) {
        word |= each.bits;
        each.remaining -= microseconds;
      } else {
        presses.delete(by);
      }
    }
    if (word || lastWord) {
      player.program?.setBoxes(word); // Otherwise a `press` in the console holds.
    }
    lastWord = word;
    for (const { element, bits } of buttons) {
      element.classList.toggle("pressed", (word & bits) === bits);
    }
  });
}
