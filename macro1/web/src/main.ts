// The page's beginning. The program starts as soon as it can, and the workbench is built only when
// it is first shown.

import { Program } from "./core/program";
import { compileModule, library } from "./files/carried";
import { connectIntake } from "./files/intake";
import { Keeper } from "./files/keeper";
import { connectSaving } from "./files/saving";
import { connectShelf } from "./files/shelf";
import { showNotice } from "./notice";
import { connectBoxes } from "./player/boxes";
import { connectPanel } from "./player/panel";
import { Player } from "./player/player";
import { Screens } from "./player/screens";
import { connectSpeaker } from "./player/speaker";
import { connectTransport } from "./player/transport";
import { connectTypewriter } from "./player/typewriter";
import { Workbench } from "./workbench/workbench";
import { Workspace } from "./workspace";

async function main(): Promise<void> {
  const module = await compileModule();
  const player = new Player();
  const workspace = new Workspace(player, [
    new Program(module, library),
    new Program(module, library),
  ]);
  const keeper = new Keeper(workspace);
  const workbench = new Workbench(player, workspace);
  connectTransport(player);
  connectBoxes(player);
  connectPanel(player);
  connectTypewriter(player);
  connectSpeaker(player);
  connectIntake(player, workspace, keeper);
  connectShelf(keeper, (name) => workbench.showFile(name));
  connectSaving(player, workspace, new Screens(player));
  keeper.resume();
}

main().catch((error: unknown) => showNotice("This browser cannot run the page.", String(error)));
