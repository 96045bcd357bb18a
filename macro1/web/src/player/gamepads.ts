// The first two gamepads as the two control boxes. Buttons have the numbers of the standard layout.

const left = 0o10;
const right = 0o4;
const thrust = 0o2;
const fire = 0o1;

const buttonBits = new Map([
  [0, fire], // The lower face button.
  [1, thrust], // The right one.
  [3, left | right], // The upper one, for hyperspace.
  [6, thrust], // The triggers.
  [7, fire],
  [12, thrust], // The direction pad.
  [14, left],
  [15, right],
]);

const stickThreshold = 0.5;
const firstBoxShift = 14;

function bitsOf(pad: Gamepad | undefined): number {
  const [x = 0, y = 0] = pad?.axes ?? [];
  let bits = x < -stickThreshold ? left : x > stickThreshold ? right : 0;
  bits |= y < -stickThreshold ? thrust : 0;
  for (const [button, pressed] of buttonBits) {
    bits |= pad?.buttons[button]?.pressed ? pressed : 0;
  }
  return bits;
}

export function gamepadBits(): number {
  // Some browsers leave the function out of a page that came by plain HTTP.
  const pads = "getGamepads" in navigator ? navigator.getGamepads().filter((p) => p !== null) : [];
  return (bitsOf(pads[0]) << firstBoxShift) | bitsOf(pads[1]);
}
