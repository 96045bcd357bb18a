// Sees to it that no edit is lost. It stores the open project as a draft soon after each change,
// and notes in the tab's own storage what is open, so that a reload comes back to it. Where the
// browser will not store a draft, it says so, and asks before the edits are left behind.

import { find } from "../dom";
import { showNotice } from "../notice";
import type { Workspace } from "../workspace";
import { ownProject } from "./carried";
import {
  type Draft,
  fingerprint,
  listDrafts,
  readDraft,
  removeDraft,
  tryStorage,
  writeDraft,
} from "./drafts";
import { mainFile, pack, type PackedProject, type Project, unpack } from "./project";

const storeDelay = 300;

/** What a tab has open: the key of a draft, or a project as it was opened. */
type Bookmark = string | PackedProject;

export class Keeper {
  private readonly bookmarkKey = `macro1 open ${fingerprint(ownProject)}`;
  private readonly mark = find("edited", HTMLElement);
  private origin = "";
  private draft: Draft | undefined;
  private hasUnstoredEdits = false;
  private hasWarned = false;
  private timer = 0;

  constructor(private readonly workspace: Workspace) {
    workspace.edited.listen(() => {
      this.hasUnstoredEdits = true;
      this.mark.hidden = false;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.store(), storeDelay);
    });
    document.addEventListener("visibilitychange", () => this.store());
    addEventListener("beforeunload", (event) => {
      if (!this.store()) {
        event.preventDefault();
      }
    });
  }

  /** Opens what this tab last had open, or else the page's own program with its latest edits. */
  resume(): void {
    const bookmark = tryStorage(
      () => JSON.parse(sessionStorage.getItem(this.bookmarkKey) ?? "") as Bookmark,
    );
    const drafts = listDrafts();
    const own = fingerprint(ownProject);
    const draft =
      typeof bookmark === "string" ? readDraft(bookmark) : drafts.find((d) => d.origin === own);
    if (typeof bookmark === "object") {
      this.open(unpack(bookmark));
    } else if (draft) {
      this.open(unpack(draft.project), draft);
    } else {
      this.open(unpack(ownProject));
      if (drafts.some((other) => mainFile(other.project) === mainFile(ownProject))) {
        showNotice("Your edits to another version of this program are kept under Open.");
      }
    }
  }

  open(project: Project, draft?: Draft): void {
    if (!this.store() && !confirm("Your edits could not be stored in the browser. Give them up?")) {
      return;
    }
    this.workspace.open(project);
    const packed = pack(project);
    this.draft = draft;
    this.origin = draft?.origin ?? fingerprint(packed);
    this.hasUnstoredEdits = this.hasWarned = false;
    this.mark.hidden = !draft;
    this.mark.textContent = "edited";
    this.setBookmark(draft?.key ?? packed);
  }

  /** Removes a draft for good. If it is the one that is open, the page's own program comes back. */
  discard(draft: Draft): void {
    removeDraft(draft);
    if (draft.key === this.draft?.key) {
      this.open(unpack(ownProject));
    }
  }

  /** Stores any edits now, and returns whether all are safe. */
  store(): boolean {
    if (!this.hasUnstoredEdits) {
      return true;
    }
    const draft = writeDraft(pack(this.workspace.project), this.origin, this.draft);
    if (draft) {
      this.draft = draft;
      this.hasUnstoredEdits = this.hasWarned = false;
      this.setBookmark(draft.key);
    } else if (!this.hasWarned) {
      this.hasWarned = true;
      showNotice("The browser's storage is full or switched off.", "Use Save to keep your edits.");
    }
    this.mark.textContent = draft ? "edited" : "edited, not stored";
    return !this.hasUnstoredEdits;
  }

  private setBookmark(bookmark: Bookmark): void {
    tryStorage(() => {
      sessionStorage.removeItem(this.bookmarkKey); // In case the new one does not fit.
      sessionStorage.setItem(this.bookmarkKey, JSON.stringify(bookmark));
    });
  }
}
