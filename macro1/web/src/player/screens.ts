// The Type 30 tubes. The C side paints its phosphor at the size that a tube has on the user's own
// display, and this only copies the pixels. A pointer that is pressed on the first is the light pen.

import { find } from "../dom";
import type { Player } from "./player";

const smallest = 256;
const largest = 2048;
const screenUnits = 1024;

export class Screens {
  private readonly holder = find("tubes", HTMLElement);
  private readonly first = find("screen-1", HTMLCanvasElement);
  private readonly canvases = [this.first, find("screen-2", HTMLCanvasElement)];
  private size = smallest;
  private count = 1;

  constructor(private readonly player: Player) {
    player.changed.listen((state) => {
      if (state.screens !== this.count) {
        this.count = state.screens;
        this.holder.dataset.screens = String(this.count);
      }
      this.paint();
    });
    new ResizeObserver(() => {
      const pixels = Math.round(this.first.clientWidth * devicePixelRatio);
      this.size = Math.min(Math.max(pixels, smallest), largest);
      this.paint();
    }).observe(this.first);
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      this.first.addEventListener(type, (event) => this.movePen(event));
    }
  }

  /** The screens side by side on black. */
  picture(): HTMLCanvasElement {
    const picture = document.createElement("canvas");
    picture.width = this.size * this.count;
    picture.height = this.size;
    const context = picture.getContext("2d");
    context?.fillRect(0, 0, picture.width, picture.height);
    this.canvases.forEach((canvas, index) => context?.drawImage(canvas, index * this.size, 0));
    return picture;
  }

  private paint(): void {
    this.canvases.slice(0, this.count).forEach((canvas, index) => {
      if (canvas.width !== this.size) {
        canvas.width = canvas.height = this.size;
      }
      const image = this.player.program?.paint(index, this.size);
      if (image) {
        canvas.getContext("2d")?.putImageData(image, 0, 0);
      }
    });
  }

  private movePen(event: PointerEvent): void {
    if (event.type === "pointerdown") {
      this.first.setPointerCapture(event.pointerId);
    }
    const x = Math.round((event.offsetX / this.first.clientWidth - 0.5) * screenUnits);
    const y = Math.round((0.5 - event.offsetY / this.first.clientHeight) * screenUnits);
    const isOnScreen = Math.max(Math.abs(x), Math.abs(y)) < screenUnits / 2;
    this.player.program?.setPen(isOnScreen && (event.buttons & 1) !== 0, x, y);
  }
}
