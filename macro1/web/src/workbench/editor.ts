// CodeMirror, set up for Macro. It keeps each file's text, history and selection while another is
// shown. A tab ends a word in Macro, so the Tab key types one; Escape and then Tab moves on.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  insertNewlineKeepIndent,
  insertTab,
} from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  type ViewUpdate,
} from "@codemirror/view";

import type { LineWords, Problem, Range } from "../core/replies";
import type { Bytes } from "../files/project";
import { colouring, setColours } from "./colours";
import { type LineMarks, margin, setLineMarks, setWords } from "./margin";
import { helpWithNames, type NameSource } from "./names";
import { offsetOf } from "./offsets";
import { markProblems, problemMarks } from "./underlines";

interface Actions extends NameSource {
  /** `moveLine` gives the new number of a line that was there before the edit. */
  edit(bytes: Bytes, moveLine: (line: number) => number): void;
  toggleBreakpoint(line: number): void;
  save(): void;
}

interface Annotations {
  readonly colours: Uint32Array;
  readonly words: ReadonlyMap<number, LineWords>;
  readonly problems: readonly Problem[];
  readonly marks: LineMarks;
}

interface OpenFile {
  readonly name: string;
  /** As the file had it, and so as it is saved. */
  readonly lineEnd: string;
  bytes: Bytes;
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

// A byte-order mark stays in the text, since the columns from the C side count it.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** CodeMirror lets Tab leave only after an Escape that had no other use, as to end a selection. */
function letTabLeave(view: EditorView): boolean {
  const milliseconds = 2000;
  view.setTabFocusMode(milliseconds);
  return false;
}

export class Editor {
  private readonly view: EditorView;
  private readonly files = new Map<string, OpenFile>();
  private shown: OpenFile | undefined;

  constructor(
    parent: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.view = new EditorView({ parent });
  }

  get hasFocus(): boolean {
    return this.view.dom.contains(document.activeElement);
  }

  closeAll(): void {
    this.files.clear();
    this.shown = undefined;
  }

  holds(name: string, bytes: Bytes): boolean {
    return this.files.get(name)?.bytes === bytes;
  }

  open(name: string, bytes: Bytes, isEditable: boolean): void {
    let file = this.files.get(name);
    if (file?.bytes !== bytes) {
      const doc = decoder.decode(bytes);
      const state = EditorState.create({ doc, extensions: this.extensions(name, isEditable) });
      file = { name, lineEnd: doc.includes("\r\n") ? "\r\n" : "\n", bytes, state };
      this.files.set(name, file);
    }
    if (file !== this.shown) {
      if (this.shown) {
        this.shown.scroll = this.view.scrollSnapshot();
      }
      this.shown = file;
      this.view.setState(file.state);
      this.view.dispatch({ effects: file.scroll ?? EditorView.scrollIntoView(0) });
    }
  }

  annotate({ colours, words, problems, marks }: Annotations): void {
    const effects = [setColours.of(colours), setWords.of(words), setLineMarks.of(marks)];
    this.view.dispatch(
      { effects },
      markProblems(this.view.state, this.shown?.name ?? "", problems),
    );
  }

  markLines(marks: LineMarks): void {
    this.view.dispatch({ effects: setLineMarks.of(marks) });
  }

  select(range: Range): void {
    const anchor = offsetOf(this.view.state.doc, range.line, range.column);
    this.view.dispatch({ selection: { anchor } });
    this.reveal(range.line);
    this.view.focus();
  }

  reveal(line: number): void {
    const place = offsetOf(this.view.state.doc, line, 0);
    const yMargin = this.view.scrollDOM.clientHeight / 3;
    this.view.dispatch({ effects: EditorView.scrollIntoView(place, { yMargin }) });
  }

  private extensions(name: string, isEditable: boolean): Extension {
    const toggleHere = ({ state }: EditorView): boolean => {
      this.actions.toggleBreakpoint(state.doc.lineAt(state.selection.main.head).number - 1);
      return true;
    };
    const save = (): boolean => {
      this.actions.save();
      return true;
    };
    return [
      EditorState.readOnly.of(!isEditable),
      EditorState.tabSize.of(8),
      indentUnit.of("\t"),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of((update) => this.takeUpdate(update)),
      history(),
      drawSelection(),
      highlightActiveLine(),
      search({ top: true }),
      margin((line) => this.actions.toggleBreakpoint(line)),
      colouring,
      problemMarks,
      helpWithNames(name, this.actions),
      keymap.of([
        { key: "Tab", run: insertTab, shift: indentLess },
        { key: "Escape", run: letTabLeave },
        { key: "Enter", run: insertNewlineKeepIndent },
        { key: "F9", run: toggleHere },
        { key: "Mod-s", run: save },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
    ];
  }

  private takeUpdate({ state, startState, changes, docChanged }: ViewUpdate): void {
    const file = this.shown;
    if (!file) {
      return;
    }
    file.state = state;
    if (docChanged) {
      file.bytes = new TextEncoder().encode(
        state.doc.sliceString(0, state.doc.length, file.lineEnd),
      );
      const moveLine = (line: number): number =>
        state.doc.lineAt(changes.mapPos(offsetOf(startState.doc, line, 0), 1)).number - 1;
      this.actions.edit(file.bytes, moveLine);
    }
  }
}
