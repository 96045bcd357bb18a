// Bad input gets the message that the commands give, and the page lives on.

import assert from "node:assert/strict";

import { example, makePage, run, write } from "./browser.js";
import { counter } from "./programs.js";
import { ask, browserTest, drop, replace, sees, showWorkbench } from "./support.js";

/** The first line of what macro1-sim says about a file. */
function usualMessage(name, content) {
  try {
    run("macro1-sim", write(name, content));
  } catch (error) {
    return error.stderr.toString().split("\n")[0].replace("macro1-sim", "macro1-play");
  }
  assert.fail(`macro1-sim ran ${name}`);
}

async function livesOn(page) {
  assert.equal(await page.textContent("#title"), "counter");
  assert.equal(await page.textContent("#status"), "Running");
  assert.match(await ask(page, "print [go]"), /700005/);
}

browserTest("a file that is no program is refused, as a program or as a patch", async (open) => {
  const tape = run("macro1", example("lander.mac"), "-o-");
  const middle = tape.findIndex((frame, i) => i > tape.length / 2 && frame);
  const files = {
    "damaged.rim": tape.with(middle, tape[middle] ^ 1),
    "short.rim": tape.subarray(0, middle),
    "picture.png": run("macro1-sim", example("minskytron.mac"), "--for=1s", "--png=-"),
    "empty.mac": "",
    "wide.mac": Buffer.from("\ufefftitle\n100/\thlt\nstart 100\n", "utf16le"),
  };
  const page = await open(makePage(counter));
  for (const [name, content] of Object.entries(files)) {
    await drop(page, { [name]: content });
    await sees(page, "#notice:visible", usualMessage(name, content));
    await page.click("#notice-close");
    await drop(page, { [name]: content }, "patch");
    await sees(page, "#notice:visible", name);
    await livesOn(page);
  }
  await drop(page, { "huge.rim": 40_000_000 });
  await sees(page, "#notice:visible", "larger than the limit of 32 MiB");
  assert.deepEqual(await page.locator("#tabs button").allTextContents(), ["counter.mac"]);
  await livesOn(page);
});

browserTest("a runaway source meets the assembler's limits", async (open) => {
  const page = await open(makePage(counter));
  const runaways = [
    "repeat 7777, repeat 7777, repeat 7777, nop",
    "define again\n\tagain\n\tterminate\n\tagain",
    `lac ${"(".repeat(100_000)}`,
  ];
  for (const runaway of runaways) {
    await replace(page, "dac n", runaway);
    await sees(page, "#verdict", "error");
    await livesOn(page);
    await page.focus(".cm-content");
    await page.keyboard.press("Control+z");
    await sees(page, "#verdict", "No problems");
  }
});

browserTest("an edit that makes an option wrong is an error like any other", async (open) => {
  const page = await open(makePage(counter, "--start=ret-6"));
  await replace(page, "ret", "ret2");
  await replace(page, "ret,", "ret2,");
  await sees(page, "#problems", "--start takes");
  await livesOn(page);
  await page.focus(".cm-content");
  await page.keyboard.type("ret,");
  await sees(page, "#verdict", "No problems");
});

browserTest("a program that goes astray is explained, and can be restarted", async (open) => {
  const page = await open(
    makePage(write("astray.mac", "astray\n100/\ngo,\tszs 10\n\tjmp .\n\tjmp 2000\nstart go\n")),
  );
  await sees(page, "#notice:visible", /^(?!.*command:).*2000/s);
  await sees(page, "#status", "Fault");
  await page.getByLabel("Sense switch 1").check();
  await page.click("#restart");
  await sees(page, "#status", "Running");
  assert.ok(await page.isHidden("#notice"));
});

browserTest("markup in sources, titles and names stays text", async (open) => {
  const markup = `</script><!--<script><img src=x onerror="throw 1">&amp;`;
  const name = `<img src=x onerror="throw 2">'\\.mac`;
  const page = await open(
    makePage(write(name, `${markup}\n100/\ngo,\tjmp go\t/ ${markup}\nstart go\n`)),
  );
  assert.equal(await page.title(), markup);
  await showWorkbench(page);
  await sees(page, ".cm-line", `/ ${markup}`);
  assert.equal(await page.textContent("#tabs button"), name);
  assert.ok((await ask(page, "list go")).includes(markup));
  await replace(page, "jmp go", markup);
  await sees(page, "#problems", name);
  await page.click("#open");
  await sees(page, "#drafts", name);
  assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
});
