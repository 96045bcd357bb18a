// The workbench: editing, problems, the margin and the debugger.

import assert from "node:assert/strict";

import { example, makePage, write } from "./browser.js";
import { counter, dot, echo } from "./programs.js";
import {
  ask,
  browserTest,
  replace,
  rewind,
  save,
  sees,
  seesPoint,
  select,
  showWorkbench,
} from "./support.js";

const clickMargin = (page, line) =>
  page.locator(".cm-lineNumbers :visible").getByText(String(line), { exact: true }).click();

browserTest(
  "a sound edit restarts the program, and a faulty one leaves it running",
  async (open) => {
    const page = await open(makePage(dot));
    await replace(page, "200000", "577777");
    await seesPoint(page, [-262, -250], [122, 134]);
    await ask(page, "deposit [y] = 0");

    await replace(page, "lio y", "lio why");
    await sees(page, "#problems .error", "'why'");
    await sees(page, ".cm-lintRange-error", /^why$/);
    assert.match(await page.getAttribute(".has-error", "data-problem"), /'why'/);
    await sees(page, "#verdict", "keeps the last good program");
    await seesPoint(page, [-262, -250], [-6, 6]);
    assert.match(await ask(page, "print [y]"), /000000/);

    await page.focus(".cm-content");
    await page.keyboard.press("Control+z");
    await sees(page, "#verdict", "No problems");
    assert.match(await ask(page, "print [y]"), /100000/);
  },
);

browserTest("a warning comes with its notes, which lead to their lines", async (open) => {
  const page = await open(
    makePage("-Werror", "-Wno-error=forward-reference", example("twin-star.mac")),
  );
  await showWorkbench(page);
  await sees(page, "#problems .warning", "'nx1'");
  await page.locator("#problems .note").first().click();
  await sees(page, ".cm-activeLine", "nx1=");
});

browserTest(
  "a problem is underlined rightly with CR LF, a byte-order mark and overlines",
  async (open) => {
    const text =
      "\ufefftitle\r\n100/\r\ngo,\tlac ‾a\tadd b\u0305\tjmp go\t/ 🚀\r\nvariables\r\nstart go\r\n";
    const page = await open(makePage(write("windows.mac", text)));
    await replace(page, "jmp go", "jmp gone");
    await sees(page, ".cm-lintRange-error", /^gone$/);
    assert.equal((await save(page, "windows.mac")).toString(), text.replace("jmp go", "jmp gone"));
  },
);

browserTest("the text is coloured by the assembler, and so is what is typed", async (open) => {
  const page = await open(makePage(echo));
  await showWorkbench(page);
  const expected = {
    title: "echo",
    keyword: "define",
    macro: "put",
    dummy: "C",
    instruction: "lio",
    number: "100",
    definition: "go",
  };
  for (const [colour, text] of Object.entries(expected)) {
    assert.equal(await page.locator(`.is-${colour}`).first().textContent(), text);
  }
  await replace(page, "put 35", "flexo a/b\t/ lac");
  await sees(page, ".is-characters", /^ ?a\/b$/);
  await sees(page, ".is-comment", /^\/ lac$/);
});

browserTest("each line shows its address and word, and they follow an edit", async (open) => {
  const page = await open(makePage(counter));
  await showWorkbench(page);
  await sees(page, ".words span", "0100 700005");
  await select(page, "law 5");
  await page.keyboard.type("nop");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("law 7");
  await sees(page, ".words span", "0101 700007");
  assert.match((await save(page, "counter.mac")).toString(), /nop\n\tlaw 7\n/);
});

browserTest(
  "a breakpoint in the margin stops the machine, which then steps both ways",
  async (open) => {
    const page = await open(makePage(counter));
    await showWorkbench(page);
    await clickMargin(page, 5);
    await page.click("#restart");
    await sees(page, "#status", "Stopped before nxt (0102)");
    await sees(page, ".next-line", "jsp inc");
    await sees(page, "#light-ac", "000005");
    assert.equal(await page.locator("#lights .ac .lit").count(), 2);
    for (const [button, line] of [
      ["Step", "dap ret"],
      ["Back", "jsp inc"],
      ["Next", "jmp nxt"],
      ["Run", "jsp inc"],
      ["Step", "dap ret"],
      ["Finish", "jmp nxt"],
    ]) {
      await page.locator("#steps").getByRole("button", { name: button }).click();
      await sees(page, ".next-line", line);
    }
    assert.match(await ask(page, "print [n]"), /000007/);

    // It follows its line through an edit, and F9 takes it away.
    await replace(page, "law 5", "nop\n\tlaw 5");
    await sees(page, "#status", "Stopped before nxt (0103)");
    await select(page, "jsp inc");
    await page.keyboard.press("F9");
    await page.click("#go-on");
    assert.match(await ask(page, "break"), /no breakpoints/);
    await sees(page, "#status", "Running");
  },
);

browserTest(
  "the console's breakpoints show in the margin, and its slips do no harm",
  async (open) => {
    const page = await open(makePage(counter));
    assert.match(await ask(page, "prnit 1"), /did you mean 'print'/);
    assert.match(await ask(page, 'picture "x.png"'), /Save button/);
    await sees(page, "#status", "Running");
    for (const line of ["repeat 2", "print 123", "end"]) {
      await ask(page, line);
    }
    await sees(page, "#log .printed", /000123.*000123/s);
    await ask(page, "break inc when [n] = 1000");
    await page.click("#go-on");
    await sees(page, "#status", "Stopped before inc");
    await sees(page, ".breakpoints", /^●$/);
    await page.press("#command", "ArrowUp");
    assert.equal(await page.inputValue("#command"), "break inc when [n] = 1000");
  },
);

browserTest("each file has a tab, and the machine's line brings its tab forward", async (open) => {
  const page = await open(
    makePage(example("countdown.mac"), "--patch", example("countdown-patch.mac")),
  );
  await sees(page, "#status", "Halted");
  await showWorkbench(page);
  assert.deepEqual(await page.locator("#tabs button").allTextContents(), [
    "countdown.mac",
    "countdown-patch.mac",
  ]);
  await rewind(page);
  await sees(page, ".next-line", "law 3");
  await sees(page, "#tabs [aria-current=true]", "countdown-patch.mac");
});

browserTest(
  "typing keeps its place and its tab, though the program restarts and halts",
  async (open) => {
    const page = await open(
      makePage(example("countdown.mac"), "--patch", example("countdown-patch.mac")),
    );
    await showWorkbench(page);
    await page.selectOption("#speed", "16");
    await sees(page, "#status", "Halted");
    await page.click("#tabs >> text=countdown-patch.mac");
    await replace(page, "law 3", "law 2");
    await sees(page, "#sheet", /^2 1 go/);
    await sees(page, "#status", "Halted");
    await sees(page, ".cm-activeLine", "law 2");
  },
);

browserTest("included files are edited, stopped in and added like any other", async (open) => {
  write("parts/more/step.mac", "inc,\tdap ret\n\tidx n\nret,\tjmp .\n");
  write("parts/size.mac", "size=5\n");
  const main =
    'parts\n#include <size.mac>\n100/\ngo,\tlaw size\n\tjsp inc\n\tjmp go\n#include "../more/step.mac"\nn,\t0\nstart go\n';
  const page = await open(makePage(write("parts/game/main.mac", main), "-I", "parts"));
  await showWorkbench(page);
  await page.click("#tabs >> text=more/step.mac");
  await sees(page, ".words span", "0104 440106");
  await replace(page, "idx n", "idx m");
  await sees(page, "#tabs .error", "more/step.mac");
  await sees(page, ".cm-lintRange-error", /^m$/);
  await replace(page, "idx m", "lac n");
  await clickMargin(page, 3);
  await sees(page, ".next-line", "ret,");
  await clickMargin(page, 3);

  page.once("dialog", (dialog) => dialog.accept("game/extra.mac"));
  await page.click("#add-file");
  await page.focus(".cm-content");
  await page.keyboard.insertText("size=7\n");
  await page.click("#tabs >> text=game/main.mac");
  await replace(page, "<size.mac>", '"extra.mac"');
  assert.match(await ask(page, "print [go]"), /700007/);
});

browserTest("a name can be pointed at, followed and completed", async (open) => {
  const page = await open(makePage(counter));
  await showWorkbench(page);
  await page.locator(".is-symbol", { hasText: "inc" }).hover();
  await sees(page, ".hover", "104");
  await select(page, "jsp in");
  await page.keyboard.press("F12");
  await sees(page, ".cm-activeLine", "inc,");

  await replace(page, "jmp nxt", "jmp re");
  await page.keyboard.press("Control+Space");
  await page.locator(".cm-completionLabel", { hasText: /^ret$/ }).click();
  assert.match(await ask(page, "print [103]"), /600106/);
});

browserTest("the library can be included and read, and not changed", async (open) => {
  const page = await open(makePage(counter));
  await page.click("#open");
  await page.click("#library-list >> text=sine.mac");
  await sees(page, "#tabs [aria-current=true]", "<sine.mac>");
  await page.locator(".is-comment").first().waitFor();
  await page.focus(".cm-content");
  await page.keyboard.type("x");
  assert.ok(await page.isHidden("#edited"));

  await page.click("#tabs >> text=counter.mac");
  await replace(page, "start go", "#include <random.mac>\nconstants\nvariables\nstart go");
  await page.click("#tabs >> text=<random.mac>");
  await page.locator(".words span").first().waitFor();
  await sees(page, "#verdict", "No problems");
});

browserTest("every example runs", async (open) => {
  const page = await open(makePage(dot));
  await showWorkbench(page);
  await page.click("#open");
  const titles = await page.locator("#example-list b, #programs b").allTextContents();
  assert.ok(titles.includes("lander") && titles.includes("new.mac"));
  for (const title of titles) {
    await page.locator("#open-dialog").getByText(title, { exact: true }).click();
    assert.doesNotMatch(await page.textContent("#verdict"), /error/, title);
    assert.doesNotMatch(await page.textContent("#status"), /Fault/, title);
    await page.click("#open");
  }
});

browserTest("Escape and then Tab leaves the editor, though text is selected", async (open) => {
  const page = await open(makePage(counter));
  await select(page, "dac n");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0);
  assert.ok(await page.isHidden("#edited"));
});
