// Shows the colours that the assembler's own scanner gave. Only the lines in view are decorated, so
// the cost does not grow with the file.

import { RangeSetBuilder } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

import { defineField } from "./fields";
import { offsetOf } from "./offsets";

/** In the order of M1Colour, in lib/query/query.h. */
const names = [
  "title",
  "comment",
  "keyword",
  "directive",
  "number",
  "characters",
  "instruction",
  "macro",
  "definition",
  "symbol",
  "dummy",
];
const marks = names.map((name) => Decoration.mark({ class: `is-${name}` }));

/** What Program.colours gives, or null from an edit until the next build. */
const [colours, setColours] = defineField<Uint32Array | null>(null, null);
export { setColours };

function decorate({ state: { doc }, viewport }: EditorView, numbers: Uint32Array): DecorationSet {
  const first = doc.lineAt(viewport.from).number - 1;
  const last = doc.lineAt(viewport.to).number - 1;
  const builder = new RangeSetBuilder<Decoration>();
  for (let i = 0; i < numbers.length; i += 4) {
    const line = numbers[i] ?? 0;
    const mark = marks[numbers[i + 3] ?? 0];
    if (mark && line >= first && line <= last) {
      builder.add(
        offsetOf(doc, line, numbers[i + 1] ?? 0),
        offsetOf(doc, line, numbers[i + 2] ?? 0),
        mark,
      );
    }
  }
  return builder.finish();
}

class Painter {
  decorations = Decoration.none;

  update({ view, state, startState, changes, viewportChanged }: ViewUpdate): void {
    const numbers = state.field(colours);
    if (!numbers) {
      this.decorations = this.decorations.map(changes);
    } else if (viewportChanged || numbers !== startState.field(colours)) {
      this.decorations = decorate(view, numbers);
    }
  }
}

export const colouring = [
  colours,
  ViewPlugin.fromClass(Painter, { decorations: (p) => p.decorations }),
];
