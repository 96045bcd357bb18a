// Keeps machine time in step with the clock on the wall. Each frame is owed the time since the one
// before, so no error adds up. A hidden tab gets no frames, and is owed nothing for that time.

/** A longer gap, as when the computer slept, is not made up. In milliseconds. */
const longestGap = 250;

export function startClock(tick: (microseconds: number) => void): void {
  let last: number | undefined;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    if (!document.hidden) {
      const gap = Math.min(now - (last ?? now), longestGap);
      last = now;
      tick(gap * 1000);
    }
  };
  document.addEventListener("visibilitychange", () => (last = undefined));
  requestAnimationFrame(frame);
}
