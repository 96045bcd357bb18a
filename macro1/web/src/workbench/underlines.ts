// Problems in place: each is underlined, its message stands at the end of its line, and pointing at
// it shows its notes. A fault in a macro's body is marked at the call too.

import {
  type Diagnostic,
  forEachDiagnostic,
  nextDiagnostic,
  setDiagnostics,
} from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";

import type { Problem, Remark } from "../core/replies";
import { make } from "../dom";
import { offsetOf } from "./offsets";

function tooltip({ text, notes }: Problem): HTMLElement {
  return make(
    "div",
    {},
    text,
    ...notes.map((note) => make("div", { className: "note" }, note.text)),
  );
}

export function markProblems(
  state: EditorState,
  file: string,
  problems: readonly Problem[],
): TransactionSpec {
  const mark = (problem: Problem, { range, text }: Remark): Diagnostic[] => {
    if (range?.file !== file) {
      return [];
    }
    const severity = problem.isError ? "error" : "warning";
    const isNote = text !== problem.text;
    return [
      {
        from: offsetOf(state.doc, range.line, range.column),
        to: offsetOf(state.doc, range.endLine, range.endColumn),
        severity: isNote ? "info" : severity,
        message: text,
        renderMessage: () => tooltip(problem),
      },
    ];
  };
  const marks = problems.flatMap((problem) =>
    [problem, ...problem.notes].flatMap((each) => mark(problem, each)),
  );
  return setDiagnostics(state, marks);
}

/** The style sheet shows a line's data-problem after it, where it is no part of the text. */
const messages = EditorView.decorations.of(({ state }) => {
  const lines = new Map<number, Diagnostic>();
  forEachDiagnostic(state, (diagnostic, from) => {
    const start = state.doc.lineAt(from).from;
    if (diagnostic.severity !== "info" && lines.get(start)?.severity !== "error") {
      lines.set(start, diagnostic);
    }
  });
  const decorations = [...lines].map(([start, { severity, message }]) =>
    Decoration.line({ class: `has-${severity}`, attributes: { "data-problem": message } }).range(
      start,
    ),
  );
  return Decoration.set(decorations, true);
});

export const problemMarks = [messages, keymap.of([{ key: "F8", run: nextDiagnostic }])];
