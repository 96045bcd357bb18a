// Help with names: pointing at one tells what it is, F12 goes to its definition, and Ctrl-Space
// completes it. Completion waits to be asked, since in Macro a word is often a letter or two.

import { autocompletion } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";

import type { Program } from "../core/program";
import type { NameAnswers, Range } from "../core/replies";
import { make } from "../dom";
import { offsetOf } from "./offsets";

export interface NameSource {
  latest(): Program;
  goTo(range: Range): void;
}

export function helpWithNames(file: string, source: NameSource): Extension {
  function ask<Q extends keyof NameAnswers>(
    question: Q,
    state: EditorState,
    offset: number,
  ): NameAnswers[Q] {
    const { number, from } = state.doc.lineAt(offset);
    return source.latest().askAboutName(question, file, number - 1, offset - from);
  }

  const hover = hoverTooltip(({ state }, offset) => {
    const { text, range } = ask("hover", state, offset);
    return (
      range && {
        pos: offsetOf(state.doc, range.line, range.column),
        end: offsetOf(state.doc, range.endLine, range.endColumn),
        create: () => ({ dom: make("pre", { className: "hover" }, text) }),
      }
    );
  });
  const completion = autocompletion({
    activateOnTyping: false,
    icons: false,
    override: [
      ({ state, pos }) => {
        const { typed, options } = ask("completions", state, pos);
        return { from: pos - typed, options, filter: false };
      },
    ],
  });
  const goToDefinition = ({ state }: { state: EditorState }): boolean => {
    const range = ask("definition", state, state.selection.main.head);
    if (range) {
      source.goTo(range);
    }
    return true;
  };
  return [hover, completion, keymap.of([{ key: "F12", run: goToDefinition }])];
}
