// The real programs in the page. They are left out unless PDP1_CORPUS names their folder.

import assert from "node:assert/strict";
import { resolve } from "node:path";

import { makePage, root, run } from "./browser.js";
import { ask, browserTest, coreOf, replace, rewind, sees, seesPoint } from "./support.js";

const corpus = process.env.PDP1_CORPUS;
const real = (name) => resolve(root, corpus, name);
const historyTest = (name, body) => browserTest(name, body, { skip: !corpus });

historyTest("Spacewar! has the same core as in macro1-sim", async (open) => {
  const program = real("spacewar_4.3f.txt");
  const page = await open(makePage(program));
  const dump = run("macro1-sim", program, "--until=ml0", "--hits=200", "--dump=-");
  assert.equal(await coreOf(page, "ml0", 200), dump.toString());
});

// The bug shows only in the view from a ship, which is sense switch 2.
historyTest(
  "changing ox1 to nx1 in Spacewar! gives the warning and moves the star",
  async (open) => {
    const page = await open(makePage(real("spacewar_4.3f.txt")));
    const afterASecond = async () => {
      await rewind(page);
      await ask(page, "run for 1s");
      await sees(page, "#status", "Stopped");
    };
    await page.getByLabel("Sense switch 2").check();
    await page.click("#restart");
    await afterASecond();
    await seesPoint(page, [-275, -235], [-275, -235]);
    await replace(page, "sub ox1", "sub nx1");
    await sees(page, "#problems .warning", "'nx1' is 30 here");
    await afterASecond();
    await seesPoint(page, [-470, -430], [-275, -235]);
  },
);

historyTest("Spacewar! 4.4 gets two screens, and 4.1 with its dim stars one", async (open) => {
  const page = await open(makePage(real("spacewar_dual_screen_4_4g.rim")));
  await seesPoint(page, [-20, 20], [-20, 20], 2);
  const single = await open(makePage(real("sw41f.rim")));
  await ask(single, "run for 2s");
  await sees(single, "#status", "Stopped");
  assert.ok(await single.isHidden("#screen-2"));
});

historyTest("the operator brings LISP up, and it multiplies", async (open) => {
  const page = await open(makePage(real("lisp.rim")));
  await page.selectOption("#speed", "4");
  for (const word of ["7750", "400"]) {
    await sees(page, "#status", "Halted");
    await page.fill("#test-word-digits", word);
    await page.click("#continue");
  }
  await sees(page, "#status", "Halted");
  await page.getByLabel("Sense switch 5").check();
  await page.click("#continue");
  await page.click("#paper");
  await page.keyboard.type("(times 4 4) ");
  await sees(page, "#sheet", /\(times 4 4\)\s+20/);
});

historyTest("DDT opens a word", async (open) => {
  const page = await open(makePage(real("ddt.rim")));
  await page.locator("#keyboard:focus").waitFor();
  await page.keyboard.type("6000/");
  await sees(page, "#sheet", /6000\/\s+lio 7403/);
});
