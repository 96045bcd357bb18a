// A list of functions to call when something happens. The parts of the page listen to the player
// and the workspace in this way, and those two know nothing of them.

export class Signal<T = void> {
  private readonly listeners: ((value: T) => void)[] = [];

  listen(listener: (value: T) => void): void {
    this.listeners.push(listener);
  }

  send(value: T): void {
    for (const listener of this.listeners) {
      listener(value);
    }
  }
}
