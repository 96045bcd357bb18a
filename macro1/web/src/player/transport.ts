// The bar above the screen: the program's title, what the machine is doing, and the buttons that
// pause it, restart it and set its speed.

import type { MachineState } from "../core/replies";
import { find, onClick, setText } from "../dom";
import { baseName, mainFile } from "../files/project";
import { hideNotice, showNotice } from "../notice";
import type { Player } from "./player";

function describe(state: MachineState, isRunning: boolean): string {
  switch (state.activity) {
    case "busy":
      return isRunning ? "Running" : "Paused";
    case "stopped":
      return `Stopped before ${state.where}`;
    case "halted":
      return `Halted before ${state.where}`;
    case "fault":
      return `Fault at ${state.where}`;
  }
}

export function connectTransport(player: Player): void {
  const status = find("status", HTMLElement);
  const stage = find("player", HTMLElement);
  const speed = find("speed", HTMLSelectElement);
  const pause = onClick("pause", () => player.togglePause());
  onClick("restart", () => player.restart());
  onClick("full-screen", () => void stage.requestFullscreen()).hidden = !document.fullscreenEnabled;
  speed.addEventListener("change", () => (player.speed = Number(speed.value)));

  player.started.listen(() => {
    const { program } = player;
    if (program) {
      document.title = program.build.title || baseName(mainFile(program.project));
      find("title", HTMLElement).textContent = document.title;
      hideNotice();
    }
  });
  player.changed.listen((state) => {
    const text = describe(state, player.isRunning);
    if (status.textContent !== text) {
      setText(status, text);
      document.body.dataset.activity = player.isRunning ? "running" : state.activity;
      pause.title = pause.ariaLabel = player.isRunning ? "Pause" : "Run";
    }
    const message = state.output.findLast(([kind]) => kind === "message");
    if (message && state.activity === "fault") {
      showNotice("The machine cannot go on.", message[1]);
    }
  });
}
