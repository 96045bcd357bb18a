// Edited projects, kept in the browser's storage. Each is a draft of its own, which is only ever
// removed at the user's word, so opening something else loses nothing. A draft remembers the
// project that it began as; a page resumes only drafts of its own program, and so a page that was
// made again from newer sources shows those.

import type { PackedProject } from "./project";

/** The stored form. Later releases must go on reading it. */
export interface Draft {
  readonly version: 1;
  readonly key: string;
  /** The fingerprint of the project before any edit. */
  readonly origin: string;
  readonly savedAt: number;
  readonly project: PackedProject;
}

const prefix = "macro1 draft ";

/** A short name for a project's contents: its length and its FNV-1a hash. */
export function fingerprint(project: PackedProject): string {
  const text = JSON.stringify([project.arguments, project.files]);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  }
  return `${text.length}-${hash >>> 0}`;
}

/** Storage may be full or forbidden. Then the result is undefined, and the page goes on without. */
export function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function readDraft(key: string): Draft | undefined {
  return tryStorage(() => {
    const draft = JSON.parse(localStorage.getItem(key) ?? "") as Partial<Draft>;
    return draft.version === 1 ? (draft as Draft) : undefined;
  });
}

/** The latest comes first. */
export function listDrafts(): Draft[] {
  return (tryStorage(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => readDraft(key) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * Stores a project in place of its earlier draft. If another tab has changed that draft since, both
 * are kept. Returns undefined if the browser would not store it.
 */
export function writeDraft(
  project: PackedProject,
  origin: string,
  earlier?: Draft,
): Draft | undefined {
  const isOurs = earlier && readDraft(earlier.key)?.savedAt === earlier.savedAt;
  const key = isOurs ? earlier.key : prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  const draft: Draft = { version: 1, key, origin, savedAt: Date.now(), project };
  return tryStorage(() => {
    localStorage.setItem(key, JSON.stringify(draft));
    return draft;
  });
}

export function removeDraft(draft: Draft): void {
  localStorage.removeItem(draft.key);
}
