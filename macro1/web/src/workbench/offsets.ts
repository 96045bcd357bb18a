import type { Text } from "@codemirror/state";

/** The editor's offset for a line and column from the C side, kept within the text. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + column, to);
}
