// Text that grows at its end, as on the typewriter and in the console. The view follows it unless
// the user has scrolled back, and the oldest part is dropped so that memory stays flat.

const mostCharacters = 300_000;
const mostPieces = 5000;
const nearEnd = 40; // Pixels.

export class Scroll {
  private characters = 0;

  constructor(
    private readonly view: HTMLElement,
    private readonly content: HTMLElement = view,
  ) {
    new ResizeObserver(() => this.showEnd()).observe(view);
  }

  clear(): void {
    this.content.replaceChildren();
    this.characters = 0;
  }

  add(pieces: readonly HTMLElement[]): void {
    if (pieces.length === 0) {
      return;
    }
    const { view, content } = this;
    const isAtEnd = view.scrollTop + view.clientHeight > view.scrollHeight - nearEnd;
    for (const piece of pieces) {
      piece.textContent = piece.textContent.slice(-mostCharacters);
      content.append(piece);
      this.characters += piece.textContent.length;
    }
    for (
      let count = content.childElementCount;
      count > mostPieces || (count > 1 && this.characters > mostCharacters);
      count--
    ) {
      this.characters -= content.firstElementChild?.textContent.length ?? 0;
      content.firstElementChild?.remove();
    }
    if (isAtEnd) {
      this.showEnd();
    }
  }

  showEnd(): void {
    this.view.scrollTop = this.view.scrollHeight;
  }
}
