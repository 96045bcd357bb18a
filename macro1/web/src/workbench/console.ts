// The debugger's console, and the buttons that give its usual commands.

import { find, make } from "../dom";
import type { Player } from "../player/player";
import { Scroll } from "../scroll";
import type { Breakpoints } from "./breakpoints";

export function connectConsole(player: Player, breakpoints: Breakpoints): void {
  const log = new Scroll(find("log", HTMLElement));
  const input = find("command", HTMLInputElement);
  const history: string[] = [];
  let recalled = 0;

  const give = (command: string): void => {
    log.add([make("span", { className: "given" }, `${command}\n`)]);
    log.showEnd();
    player.command(command);
    breakpoints.readBack();
  };

  player.changed.listen(({ output }) => {
    const said = output.filter(([kind]) => kind === "printed" || kind === "message");
    log.add(said.map(([kind, text]) => make("span", { className: kind }, text)));
  });
  for (const button of document.querySelectorAll<HTMLButtonElement>("#steps button[value]")) {
    button.addEventListener("click", () => give(button.value));
  }
  find("go-on", HTMLButtonElement).addEventListener("click", () => player.togglePause());

  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && input.value.trim()) {
      recalled = history.push(input.value);
      give(input.value);
      input.value = "";
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      recalled = Math.min(
        Math.max(recalled + (event.key === "ArrowUp" ? -1 : 1), 0),
        history.length,
      );
      input.value = history[recalled] ?? "";
    }
  });
}
