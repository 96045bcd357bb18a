// make bench-player: the page's figures in headless Chromium, which draws without a graphics card.
// The programs are Spacewar! 4.3f, if PDP1_CORPUS names its folder, and some of the examples.

import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";

import { example, launch, makePage } from "./browser.js";

const loads = 7;
const playSeconds = 10;
const keystrokes = 40;

/** Runs in the page before its own script, and notes the times of what that does. */
function instrument() {
  const times = (window.times = { frames: [], edits: [] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    putImageData.call(this, image, x, y);
    const now = performance.now();
    times.firstFrame ??= new Uint32Array(
      image.data.buffer,
      image.data.byteOffset,
      image.width ** 2,
    ).some(Boolean)
      ? now
      : undefined;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const began = performance.now();
      draw(now);
      if (draw === (times.loop ??= draw)) {
        times.frames.push(performance.now() - began); // The editor asks for frames too.
      }
    });
  addEventListener("keydown", (event) => (times.key = event.timeStamp), true);
  addEventListener("DOMContentLoaded", () => {
    const note = () => times.edits.push(performance.now() - times.key);
    new MutationObserver(note).observe(document.getElementById("verdict"), { childList: true });
  });
}

const quantile = (values, part) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * part)];
const spread = (values) =>
  `${quantile(values, 0.5).toFixed(1)} ms, and 9 in 10 within ${quantile(values, 0.9).toFixed(1)}`;

async function open(browser, address, deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor });
  await page.addInitScript(instrument);
  await page.goto(address);
  await page.waitForFunction(() => window.times.firstFrame, null, { polling: 100 });
  return page;
}

/** Returns a function that reads the main thread's processor time, which other work inflates less. */
async function processorClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
}

async function firstFrames(browser, address) {
  const times = [];
  while (times.length < loads) {
    const page = await open(browser, address);
    times.push(await page.evaluate(() => window.times.firstFrame));
    await page.close();
  }
  return times;
}

/** Both players turn, thrust and fire, so that there are trails to draw. */
async function frames(browser, address, scale) {
  const page = await open(browser, address, scale);
  for (const key of "awsjik") {
    await page.keyboard.down(key);
  }
  await page.waitForTimeout(playSeconds * 1000);
  const found = await page.evaluate(() => [
    window.times.frames,
    document.getElementById("screen-1").width,
  ]);
  await page.close();
  return found;
}

/** Returns machine time over the wall's time, each read just after a frame. */
function pace(page) {
  return page.evaluate(async (milliseconds) => {
    const read = async () => {
      const wall = await new Promise(requestAnimationFrame);
      return [wall / 1000, parseFloat(document.getElementById("time").textContent)];
    };
    const [wall, machine] = await read();
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    const [wallAfter, machineAfter] = await read();
    return (machineAfter - machine) / (wallAfter - wall);
  }, playSeconds * 1000);
}

/** Each key makes an error or mends it, and so every second one restarts the program too. */
async function edits(page) {
  await page.focus(".cm-content");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await page.evaluate(() => (window.times.edits = []));
  for (let i = 0; i < keystrokes; i++) {
    await page.keyboard.press(i % 2 ? "Backspace" : "$");
    await page.waitForTimeout(100);
  }
  return page.evaluate(() => window.times.edits);
}

const corpus = process.env.PDP1_CORPUS;
const programs = [
  ...(corpus ? [resolve(join(corpus, "spacewar_4.3f.txt"))] : []),
  example("duel/duel.mac"),
  example("minskytron.mac"),
];
const browser = await launch();
const row = (name, figure) => console.log(`  ${name.padEnd(32)}${figure}`);
console.log(`Chromium ${browser.version()}; times are medians`);
for (const program of programs) {
  const address = makePage(program);
  console.log(basename(program));
  row("size of the page", `${(statSync(new URL(address)).size / 1e6).toFixed(2)} MB`);
  row("first frame", spread(await firstFrames(browser, address)));
  for (const scale of [1, 2]) {
    const [times, pixels] = await frames(browser, address, scale);
    row(
      `a frame of ${pixels} pixels square`,
      `${spread(times)}; ${Math.round(times.length / playSeconds)} a second`,
    );
  }
  const page = await open(browser, address);
  await page.click("#show-workbench");
  row("machine time over the clock's", (await pace(page)).toFixed(4));
  const processorTime = await processorClock(page);
  const frameCount = () => page.evaluate(() => window.times.frames.length);
  const [before, framesBefore] = [await processorTime(), await frameCount()];
  await page.waitForTimeout(2000);
  const [playing, framesPlaying] = [await processorTime(), await frameCount()];
  const perFrame = (playing - before) / (framesPlaying - framesBefore);
  row("keystroke to diagnostics", spread(await edits(page)));
  const typing =
    (await processorTime()) - playing - perFrame * ((await frameCount()) - framesPlaying);
  row("processor time of a frame", `${perFrame.toFixed(1)} ms, with the workbench`);
  row("processor time of a keystroke", `${(typing / keystrokes).toFixed(1)} ms`);
  await page.close();
}
await browser.close();
