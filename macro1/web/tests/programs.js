// Small programs for the tests. Each is written to the scratch folder, and exported as its name.

import { write } from "./browser.js";

/** Keeps the control boxes in IO, the test word in AC, and sense switch 3 in flag 6. */
export const inputs = write(
  "inputs.mac",
  `inputs
100/
go,\tcli
\tiot 11
\tdio box
\tlat
\tdac tw
\tlaw 1
\tszs i 30
\tcla
\tdac sw3
\tjmp go
box,\t0
tw,\t0
sw3,\t0
start go
`,
);

/** Draws the point (256, 128), and halts when the light pen sees it. */
export const dot = write(
  "dot.mac",
  `dot
100/
go,\tlac x
\tlio y
\tdpy
\tszf i 3
\tjmp go
saw,\thlt
x,\t200000
y,\t100000
start go
`,
);

/** Types a red "a" and a black "b", and then the key after each that is struck. */
export const echo = write(
  "echo.mac",
  `echo
define put C
\tlio (C
\ttyo
\tterminate
100/
go,\tput 35
\tput 61
\tput 34
\tput 62
key,\tszf i 1
\tjmp key
\tclf 1
\ttyi
\tdio \\k
\tidx \\k
\tlio \\k
\ttyo
\tjmp key
constants
variables
start go
`,
);

/** Counts in a subroutine. */
export const counter = write(
  "counter.mac",
  `counter
100/
go,\tlaw 5
\tdac n
nxt,\tjsp inc
\tjmp nxt

inc,\tdap ret
\tidx n
ret,\tjmp .
n,\t0
start go
`,
);
