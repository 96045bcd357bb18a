// The editor's margin: breakpoints, line numbers, and each line's address and word. A click anywhere
// in it sets or clears a breakpoint.

import type { Extension } from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  EditorView,
  gutter,
  GutterMarker,
  lineNumbers,
} from "@codemirror/view";

import type { LineWords } from "../core/replies";
import { make, octal } from "../dom";
import { defineField } from "./fields";
import { offsetOf } from "./offsets";

export interface LineMarks {
  readonly breakpoints: ReadonlySet<number>;
  /** The line of the instruction that the machine will execute next. */
  readonly next: number | undefined;
}

const [words, setWords] = defineField<ReadonlyMap<number, LineWords>>(new Map());
const [lineMarks, setLineMarks] = defineField<LineMarks>({
  breakpoints: new Set(),
  next: undefined,
});
export { setLineMarks, setWords };

class Label extends GutterMarker {
  constructor(
    readonly text: string,
    readonly title = "",
  ) {
    super();
  }

  override eq(other: Label): boolean {
    return this.text === other.text && this.title === other.title;
  }

  override toDOM(): Node {
    return make("span", { title: this.title }, this.text);
  }
}

const dot = new Label("●", "Breakpoint");
const nextLine = Decoration.line({ class: "next-line" });

function lineOf(view: EditorView, block: BlockInfo): number {
  return view.state.doc.lineAt(block.from).number - 1;
}

/** A plus marks a line that makes further words, as a macro's call does. */
function labelOf({ address, count, word }: LineWords): Label {
  const text = `${octal(address, 4).padStart(5)} ${word === undefined ? "      " : octal(word, 6)}`;
  return count > 1 ? new Label(`${text}+`, `${count} words`) : new Label(text);
}

export function margin(toggleBreakpoint: (line: number) => void): Extension {
  const domEventHandlers = {
    click(view: EditorView, block: BlockInfo): boolean {
      toggleBreakpoint(lineOf(view, block));
      return true;
    },
  };
  return [
    words,
    lineMarks,
    gutter({
      class: "breakpoints",
      renderEmptyElements: true,
      lineMarker: (view, block) =>
        view.state.field(lineMarks).breakpoints.has(lineOf(view, block)) ? dot : null,
      lineMarkerChange: ({ state, startState }) =>
        state.field(lineMarks) !== startState.field(lineMarks),
      domEventHandlers,
    }),
    lineNumbers({ domEventHandlers }),
    gutter({
      class: "words",
      lineMarker(view, block) {
        const found = view.state.field(words).get(lineOf(view, block));
        return found ? labelOf(found) : null;
      },
      lineMarkerChange: ({ state, startState }) => state.field(words) !== startState.field(words),
      domEventHandlers,
    }),
    EditorView.decorations.compute([lineMarks, "doc"], (state) => {
      const { next } = state.field(lineMarks);
      return Decoration.set(next === undefined ? [] : nextLine.range(offsetOf(state.doc, next, 0)));
    }),
  ];
}
