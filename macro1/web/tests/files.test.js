// Opening, dropping, saving and keeping files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { example, makePage, run, scratch, write } from "./browser.js";
import { counter, dot } from "./programs.js";
import {
  ask,
  browserTest,
  drop,
  replace,
  rewind,
  save,
  sees,
  seesPoint,
  showWorkbench,
} from "./support.js";

const text = (name) => readFileSync(example(name));

browserTest("a dropped tape runs, and is there after a reload", async (open) => {
  const page = await open(makePage(dot));
  await drop(page, { "hello.rim": run("macro1", example("greeting.mac"), "-o-") });
  await sees(page, "#sheet", "Hello");
  await page.reload();
  await sees(page, "#title", "hello.rim");
  await sees(page, "#sheet", "Hello");
});

browserTest("a tape with no start word is started where the user says", async (open) => {
  const page = await open(makePage(dot));
  const tape = run("macro1", write("two.mac", "two\n100/\thlt\n\thlt\nstart 100\n"), "-o-");
  const blocks = tape.subarray(0, tape.findLastIndex((frame) => frame) - 2);
  await drop(page, { "two.rim": blocks });
  await sees(page, "#notice:visible", "it has no start word");
  page.once("dialog", (dialog) => dialog.accept("101"));
  await drop(page, { "two.rim": blocks });
  await sees(page, "#status", "Halted before 0102");
});

browserTest("opening a faulty source takes away the notice about another file", async (open) => {
  const page = await open(makePage(dot));
  await drop(page, { "empty.mac": "" });
  await sees(page, "#notice:visible", "empty.mac");
  await drop(page, { "slip.mac": "slip\n100/\tjmp nowhere\nstart 100\n" });
  await sees(page, "#verdict", "1 error. The machine keeps the last good program.");
  assert.ok(await page.isHidden("#notice"));
});

browserTest("the options that a message advises can be given, and are kept", async (open) => {
  const page = await open(makePage(dot));
  const give = async (options) => {
    page.once("dialog", (dialog) => dialog.accept(options));
    await page.click("#options");
  };
  await drop(page, { "bare.mac": "bare\n100/\thlt\ngo,\tlaw n\n\thlt\n" });
  await give("--strat go");
  await sees(page, "#problems", "--strat");
  await give("--help");
  await sees(page, "#problems", "unknown or ambiguous option '--help'");
  await give(" --start go  -D n=5 --sense=2");
  await sees(page, "#status", "Halted before go+2");
  await give("--start=go -Dn=6 --sense=3");
  assert.ok(await page.getByLabel("Sense switch 3").isChecked());
  await page.reload();
  await sees(page, "#status", "Halted before go+2");
  assert.match(await ask(page, "print $ac"), /000006/);
});

browserTest("a value with a dash in it survives a change of the other options", async (open) => {
  const patch = write("fix - Copy.mac", "fix\n100/\tlaw 7\n\thlt\nstart 100\n");
  const page = await open(makePage(counter, "--patch", patch));
  await showWorkbench(page);
  page.once("dialog", (dialog) => dialog.accept(`${dialog.defaultValue()} --sense 3`));
  await page.click("#options");
  await sees(page, "#verdict", /^(No problems|\d+ warnings?)$/);
  assert.ok(await page.getByLabel("Sense switch 3").isChecked());
});

browserTest("several files are sorted into a program and its patch", async (open) => {
  const page = await open(makePage(dot));
  await drop(page, {
    "a-patch.mac": text("countdown-patch.mac"),
    "countdown.mac": text("countdown.mac"),
  });
  await page.locator("#roles-dialog[open]").waitFor();
  await page.keyboard.press("Enter");
  await sees(page, "#sheet", "3 2 1 go");
});

browserTest("a dropped file that another includes is not assembled twice", async (open) => {
  const page = await open(makePage(dot));
  await drop(page, { "a.mac": "\thlt\n", "b.mac": 'both\n100/\n#include "a.mac"\nstart 100\n' });
  await page.click("#roles-dialog >> text=Run");
  await sees(page, "#title", "both");
  await sees(page, "#status", "Halted");
});

browserTest("a patch can be opened over the program, and removed", async (open) => {
  const page = await open(makePage(example("countdown.mac")));
  await page.click("#open");
  await page.setInputFiles("input[data-use=patch]", example("countdown-patch.mac"));
  await sees(page, "#sheet", /^3 2 1 go/);
  await sees(page, "#status", "Halted"); // The workbench turns to the file in which it halts.
  await showWorkbench(page);
  await page.click("#tabs >> text=countdown-patch.mac");
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#remove-file");
  await sees(page, "#sheet", /^9 8/);
});

browserTest(
  "the tape and the listing are those of macro1, and the picture is a PNG",
  async (open) => {
    const page = await open(makePage(dot, "-D", "unused=1"));
    await seesPoint(page, [250, 262], [122, 134]);
    assert.deepEqual(await save(page, "dot.rim"), run("macro1", dot, "-o-", "--listing=dot.lst"));
    assert.deepEqual(await save(page, "dot.lst"), readFileSync(`${scratch}/dot.lst`));
    assert.equal((await save(page, "dot.png")).toString("latin1", 1, 4), "PNG");
  },
);

browserTest("the saved page holds the edits, and runs by itself", async (open) => {
  const page = await open(makePage(dot));
  await replace(page, "dot", "</script> moved");
  await replace(page, "200000", "577777");
  const copy = await open(
    pathToFileURL(`${scratch}/${write("copy.html", await save(page, "dot.html"))}`).href,
  );
  await sees(copy, "#title", "</script> moved");
  await seesPoint(copy, [-262, -250], [122, 134]);
});

browserTest(
  "without sources the page has only a tape, which the console can read",
  async (open) => {
    const page = await open(makePage(counter, "--no-source", "--start=nxt"));
    await rewind(page);
    assert.match(await ask(page, "print $pc"), /102/);
    assert.deepEqual(await page.locator("#tabs button").allTextContents(), ["counter.rim"]);
  },
);

browserTest("an object tape or a FIO-DEC tape can be made into a source", async (open) => {
  run("macro1", counter);
  run("macro1-tape", "from-text", counter, "-o", "counter.fio");
  for (const tape of ["counter.rim", "counter.fio"]) {
    const page = await open(makePage(tape));
    await showWorkbench(page);
    await page.click("#make-source");
    await replace(page, "law 5", "law 6");
    assert.match(await ask(page, "print [100]"), /700006/);
  }
});

browserTest("making a source of a tape asks before it replaces a file", async (open) => {
  run("macro1", counter);
  const names = write("counter.rim.mac", "names\nmine=7\nstart\n");
  const page = await open(makePage("counter.rim", "--symbols", names));
  await showWorkbench(page);
  page.once("dialog", (dialog) => dialog.dismiss());
  await page.click("#make-source");
  assert.match((await save(page, names)).toString(), /mine=7/);
});

browserTest("edits survive a reload, a new tab, and opening something else", async (open) => {
  const address = makePage(counter);
  const page = await open(address);
  await replace(page, "law 5", "law nine");
  await page.reload();
  await sees(page, "#problems", "'nine'");
  await replace(page, "nine", "11");
  await page.click("#open");
  await page.click("#example-list >> text=greeting");
  await sees(page, "#title", "greeting");

  const other = await open(address);
  await sees(other, ".cm-content", "law 11");
  await other.click("#open");
  other.once("dialog", (dialog) => dialog.dismiss());
  await other.click("#drafts .discard");
  assert.equal(await other.locator("#drafts li").count(), 1);
  other.once("dialog", (dialog) => dialog.accept());
  await other.click("#drafts .discard");
  await sees(other, ".cm-content", "law 5");
});

browserTest("two tabs that edit one program keep a draft each", async (open) => {
  const address = makePage(counter);
  const first = await open(address);
  await replace(first, "law 5", "law 6");
  await first.reload();
  const second = await open(address);
  for (const [page, edit] of [
    [first, "law 1"],
    [second, "law 2"],
  ]) {
    await replace(page, "law 6", edit);
    await page.reload();
    await sees(page, ".cm-content", edit);
  }
  await first.reload();
  await sees(first, ".cm-content", "law 1");
});

browserTest(
  "a page made from newer sources shows those, and keeps the older edits",
  async (open) => {
    const version = (n) =>
      makePage(write("versions.mac", `versions\n100/\ngo,\tlaw ${n}\n\thlt\nstart go\n`));
    const old = await open(version(1));
    await replace(old, "law 1", "law 7");
    await old.reload();
    const page = await open(version(2));
    await sees(page, ".cm-content", "law 2");
    await sees(page, "#notice:visible", "kept under Open");
    await page.click("#open");
    await page.click("#drafts b");
    await sees(page, ".cm-content", "law 7");
  },
);

browserTest("a draft in the first stored form opens", async (open) => {
  const page = await open(makePage(dot));
  const stored = `{"version":1,"key":"macro1 draft 1-2","origin":"3-4","savedAt":5,
    "project":{"arguments":["-Dn=3","--","a.mac"],"files":[["a.mac","a2VwdAoxMDAvCglsYXcgbgoJaGx0CnN0YXJ0IDEwMAo="]]}}`;
  await page.evaluate((stored) => localStorage.setItem("macro1 draft 1-2", stored), stored);
  await page.click("#open");
  await page.click("#drafts b");
  await sees(page, "#status", "Halted");
  assert.match(await ask(page, "print $ac"), /000003/);
});

browserTest("edits that cannot be stored are not left without asking", async (open) => {
  const page = await open(makePage(counter));
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await replace(page, "law 5", "law 6");
  await sees(page, "#notice:visible", "Use Save");
  await sees(page, "#edited", "not stored");
  const asked = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    dialog.dismiss();
  });
  await page.click("#open");
  await page.click("#example-list >> text=greeting");
  const leaving = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await leaving;
  assert.deepEqual(asked, ["confirm", "beforeunload"]);
  await sees(page, ".cm-content", "law 6");
});
