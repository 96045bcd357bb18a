// The player: the screen, the controls, the typewriter, the panel and the clock.

import assert from "node:assert/strict";

import { example, makePage, run, write } from "./browser.js";
import { counter, dot, echo, inputs } from "./programs.js";
import {
  ask,
  browserTest,
  coreOf,
  drop,
  rewind,
  sees,
  seesPoint,
  showWorkbench,
} from "./support.js";

/** Waits until the program has a value in a word. */
async function holds(page, name, value) {
  await ask(page, `run until go when [${name}] = ${value}`);
  await sees(page, "#status", "Stopped before go");
}

browserTest("the keyboard flies the lander", async (open) => {
  const page = await open(makePage(example("lander.mac")));
  const fly = async () => {
    await rewind(page);
    await ask(page, "run for 4s");
    await sees(page, "#status", "Stopped");
  };
  await page.selectOption("#speed", "4");
  await fly();
  await seesPoint(page, [-220, -180], [300, 350]);
  // Thrust takes it up where it had fallen, and left slows its drift.
  await page.focus("#screen-1");
  await page.keyboard.down("w");
  await page.keyboard.down("a");
  await fly();
  await seesPoint(page, [-275, -235], [445, 490]);
});

browserTest(
  "keys press the buttons of both boxes, unless they are typed in a field",
  async (open) => {
    const page = await open(makePage(inputs));
    const keys = {
      a: "400000",
      d: "200000",
      w: "100000",
      s: "040000",
      q: "600000",
      ArrowLeft: "10",
      l: "4",
      ArrowUp: "2",
      k: "1",
      u: "14",
    };
    for (const [key, bits] of Object.entries(keys)) {
      await page.focus("#screen-1");
      await page.keyboard.down(key);
      await holds(page, "box", bits);
      await page.keyboard.up(key);
      await holds(page, "box", 0);
    }
    await page.keyboard.down("a");
    assert.equal(await page.inputValue("#command"), "a");
  },
);

browserTest(
  "two fingers press buttons on a phone, where all fits the width",
  async (open) => {
    const page = await open(makePage(inputs));
    const touchPoints = [];
    for (const button of [".first .thrust", ".second .fire"]) {
      const { x, y, height } = await page.locator(button).boundingBox();
      assert.ok(height >= 44 && y + height <= 740);
      touchPoints.push({ x: x + 20, y: y + 20 });
    }
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await sees(page, ".second .pressed", "K");
    await page.$eval("#show-workbench", (button) => button.click());
    await holds(page, "box", "100001");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
);

browserTest("two gamepads are the two boxes", async (open) => {
  const page = await open(makePage(inputs));
  await page.evaluate(() => {
    const pad = (axes, button) => ({
      axes,
      buttons: Array.from({ length: 16 }, (_, i) => ({ pressed: i === button })),
    });
    navigator.getGamepads = () => [null, pad([-1, 0], 0), pad([0.2, -0.9], 15)];
  });
  await holds(page, "box", "440006");
});

browserTest("the pointer is the light pen", async (open) => {
  const page = await open(makePage(dot));
  await seesPoint(page, [250, 262], [122, 134]);
  const { x, y, width } = await page.locator("#screen-1").boundingBox();
  await page.mouse.move(x + width * 0.75, y + width * 0.375);
  await page.mouse.down();
  await sees(page, "#status", "Halted");
});

browserTest(
  "a program for two screens gets both, and one with dim points does not",
  async (open) => {
    const drawing = (bright) =>
      write(
        "two.mac",
        `two\n100/\ngo,\tlac (200000\n\tcli\n\trepeat ${bright}, dpy\n\tcma\n\tdpy 400\n\tidx n\n\tjmp go\nn,\t0\nconstants\nstart go\n`,
      );
    const page = await open(makePage(drawing(1)));
    await seesPoint(page, [-262, -250], [-6, 6], 2);
    assert.ok(await page.isVisible("#screen-2"));

    const dim = await open(makePage(drawing(5)));
    await ask(dim, "run until go when [n] > 2000");
    await sees(dim, "#status", "Stopped");
    assert.ok(await dim.isHidden("#screen-2"));
    await dim.click("#two-screens");
    await dim.locator("#screen-2").waitFor();
  },
);

browserTest("the typewriter prints in red and black, and takes keys", async (open) => {
  const page = await open(makePage(echo));
  await sees(page, "#sheet .red", /^a$/);
  await sees(page, "#sheet .black", /^b$/);
  await page.click("#paper");
  await page.keyboard.type("1w$");
  await sees(page, "#sheet", /^ab12wx$/);
  await sees(page, "#typewriter-hint", "no key for “$”");
});

browserTest(
  "the switches come from the options and the panel, and outlast a restart",
  async (open) => {
    const page = await open(makePage(inputs, "--test-word=tw", "--sense=1,3"));
    assert.equal(await page.inputValue("#test-word-digits"), "000113");
    await holds(page, "sw3", 1);
    await page.getByLabel("Sense switch 3").uncheck();
    await page.fill("#test-word-digits", "70");
    await page.getByLabel("Test word bit 0").check();
    await page.click("#restart");
    await holds(page, "tw", "400070");
    assert.match(await ask(page, "print [sw3]"), /000000/);
    assert.ok(await page.getByLabel("Sense switch 1").isChecked());
  },
);

browserTest("Continue and Start take a program on from a halt", async (open) => {
  const source = "halts\n100/\ngo,\thlt\none,\thlt\ntwo,\thlt\nfar,\thlt\nend,\thlt\nstart go\n";
  const page = await open(makePage(write("halts.mac", source)));
  await sees(page, "#status", "Halted before one");
  await page.click("#continue");
  await sees(page, "#status", "Halted before two");
  await page.fill("#start-address", "far");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "Halted before end");
  await page.fill("#start-address", "nowhere");
  await page.keyboard.press("Enter");
  await sees(page, "#notice:visible", "'nowhere'");
});

browserTest("a program reads a tape that is dropped in the reader", async (open) => {
  const source = "reads\n100/\ngo,\thlt\n\trpa\n\tsni\n\tjmp .-2\n\ttyo\n\thlt\nstart go\n";
  const page = await open(makePage(write("reads.mac", source)));
  await drop(page, { "data.bin": [0, 0o61] }, "reader");
  await sees(page, "#notice", "data.bin is in the reader");
  await page.click("#continue");
  await sees(page, "#sheet", /^a$/);
});

browserTest("the flags sound at their pitch, after the first click", async (open) => {
  // Each half of the wave takes 5 + 200 * 5 + 5 or 10 microseconds, which makes about 494 Hz.
  const source =
    "tone\n100/\ngo,\tstf 1\n\trepeat 310, nop\n\tclf 1\n\trepeat 310, nop\n\tjmp go\nstart go\n";
  const page = await open(makePage(write("tone.mac", source)), (page) =>
    page.addInitScript(() => {
      const { start } = AudioBufferSourceNode.prototype;
      window.played = [];
      AudioBufferSourceNode.prototype.start = function (when) {
        window.played.push([...this.buffer.getChannelData(0)]);
        start.call(this, when);
      };
    }),
  );
  await page.click("#title");
  await page.waitForFunction(() => window.played.flat().length > 48_000, null, { polling: 100 });
  const { rises, samples } = await page.evaluate(() => {
    const pieces = window.played.slice(window.played.length / 2);
    const rises = pieces.flatMap((piece) =>
      piece.filter((sample, i) => piece[i - 1] < 0 && sample >= 0),
    );
    return { rises: rises.length, samples: pieces.flat().length };
  });
  assert.ok(
    Math.abs((rises * 48_000) / samples - 496) < 15,
    `${rises} waves in ${samples} samples`,
  );
});

browserTest(
  "machine time follows the clock, the speed, the pause and the tab's hiding",
  async (open) => {
    const page = await open(makePage(counter), (page) => page.clock.install({ time: 0 }));
    await showWorkbench(page);
    await page.clock.pauseAt(3_600_000);
    const passes = async (milliseconds) => {
      const before = parseFloat(await page.textContent("#time"));
      await page.clock.runFor(milliseconds);
      return Number((parseFloat(await page.textContent("#time")) - before).toFixed(1));
    };
    const hide = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    await passes(100);
    assert.equal(await passes(1000), 1);
    await page.selectOption("#speed", "0.5");
    assert.equal(await passes(1000), 0.5);
    await page.selectOption("#speed", "1");
    await hide(true);
    assert.equal(await passes(5000), 0);
    await hide(false);
    assert.equal(await passes(1000), 1);
    await page.dispatchEvent("#pause", "click");
    assert.equal(await passes(1000), 0);
    await page.dispatchEvent("#pause", "click");
    assert.equal(await passes(1000), 1);
  },
);

browserTest("core is the same as in macro1-sim", async (open) => {
  const program = [example("lander.mac"), "--patch", example("lander-patch.mac")];
  const page = await open(makePage(...program));
  const dump = run("macro1-sim", ...program, "--until=box", "--hits=100", "--dump=-");
  assert.equal(await coreOf(page, "box", 100), dump.toString());
});

browserTest("the Tab key goes round every control and comes back", async (open) => {
  const page = await open(makePage(echo));
  await showWorkbench(page);
  await page.locator("#typewriter").waitFor();
  const reached = new Set();
  for (let stops = 0; stops < 60; stops++) {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
    reached.add(
      await page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel),
    );
  }
  const wanted = [
    "pause",
    "restart",
    "speed",
    "open",
    "save",
    "screen-1",
    "keyboard",
    "Sense switch 6",
    "test-word-digits",
    "continue",
    "echo.mac",
    "go-on",
    "command",
  ];
  assert.deepEqual(
    wanted.filter((name) => !reached.has(name)),
    [],
  );
});
