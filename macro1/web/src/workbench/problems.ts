// The list of problems under the editor, with their notes. Each leads to its place.

import type { Problem, Range, Remark } from "../core/replies";
import { find, make, setText } from "../dom";
import type { Workspace } from "../workspace";

function counted(count: number, noun: string): string[] {
  return count ? [`${count} ${noun}${count === 1 ? "" : "s"}`] : [];
}

function summarize(problems: readonly Problem[], hasLastGood: boolean): string {
  const errors = problems.filter(({ isError }) => isError).length;
  const counts = [...counted(errors, "error"), ...counted(problems.length - errors, "warning")];
  const state = errors && hasLastGood ? ". The machine keeps the last good program." : "";
  return (counts.join(", ") || "No problems") + state;
}

export function showProblems(workspace: Workspace, goTo: (range: Range) => void): void {
  const row = ({ range, text }: Remark, kind: string, name = ""): HTMLElement => {
    const place = range ? `${range.file}:${range.line + 1}` : "";
    const button = make("button", { className: kind, onclick: () => range && goTo(range) });
    button.append(make("b", {}, kind), " ", text, " ", make("small", {}, `${place} ${name}`));
    return make("li", {}, button);
  };
  const { problems } = workspace.latest.build;
  const rows = problems.flatMap((problem) => [
    row(problem, problem.isError ? "error" : "warning", problem.name && `[${problem.name}]`),
    ...problem.notes.map((note) => row(note, "note")),
  ]);
  find("problems", HTMLElement).replaceChildren(...rows);
  setText(find("verdict", HTMLElement), summarize(problems, workspace.hasProgram));
}
