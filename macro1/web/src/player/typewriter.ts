// The console typewriter. Its paper shows what the machine prints, in red or black, and that
// includes the keys that the user strikes. It comes out when a program first prints or wants a key.

import { find, make, onClick } from "../dom";
import { Scroll } from "../scroll";
import type { Player } from "./player";

const namedKeys = new Map([
  ["Enter", "\n"],
  ["Tab", "\t"],
  ["Backspace", "\b"],
]);

export function connectTypewriter(player: Player): void {
  const stage = find("player", HTMLElement);
  const typewriter = find("typewriter", HTMLElement);
  const keyboard = find("keyboard", HTMLTextAreaElement);
  const hint = find("typewriter-hint", HTMLElement);
  const usualHint = hint.textContent;
  const paper = new Scroll(find("paper", HTMLElement), find("sheet", HTMLElement));
  let hasComeOut = false;

  const show = (isShown: boolean): void => {
    typewriter.hidden = !isShown;
    button.ariaPressed = String(isShown);
  };
  const button = onClick("show-typewriter", () => {
    hasComeOut = true;
    show(typewriter.hidden);
    keyboard.focus();
  });
  const type = (text: string): void => {
    const refused = player.program?.type(text.replace(/\r\n?/g, "\n"));
    hint.textContent = refused ? `The typewriter has no key for “${refused}”.` : usualHint;
  };

  player.started.listen((isNewProject) => {
    paper.clear();
    if (isNewProject) {
      hasComeOut = false;
      show(false);
    }
  });
  player.changed.listen((state) => {
    const typed = state.output.filter(([kind]) => kind === "black" || kind === "red");
    if (!hasComeOut && (typed.length > 0 || state.awaitsKey)) {
      hasComeOut = true;
      show(true);
      if (state.awaitsKey && !state.hasPlotted && document.activeElement === document.body) {
        keyboard.focus();
      }
    }
    stage.classList.toggle("types-only", !typewriter.hidden && !state.hasPlotted);
    // The next character would print over the last one, which a page cannot show.
    paper.add(
      typed.map(([kind, text]) => make("span", { className: kind }, text.replaceAll("\b", "⌫"))),
    );
  });

  typewriter.addEventListener("click", () => {
    if (getSelection()?.isCollapsed) {
      keyboard.focus();
    }
  });
  keyboard.addEventListener("keydown", (event) => {
    const key = namedKeys.get(event.key);
    if (event.key === "Escape") {
      document.querySelector<HTMLElement>(".panel input")?.focus();
    } else if (key && !(event.key === "Tab" && event.shiftKey)) {
      event.preventDefault();
      type(key);
    }
  });
  // Text that is pasted or composed arrives here too.
  const takeText = (event: Event): void => {
    if (!(event instanceof InputEvent && event.isComposing)) {
      type(keyboard.value);
      keyboard.value = "";
    }
  };
  keyboard.addEventListener("input", takeText);
  keyboard.addEventListener("compositionend", takeText);
}
