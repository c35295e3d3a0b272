// What a page without a server holds, and the credits and licences that go with it.

import { declared } from "../state/link.js";
import { h, state, useLayoutEffect, useRef } from "../state/store.js";

/** Such as "Learning rate has 101 positions." */
export const positionsOf = (free) =>
  Object.entries(free)
    .map(([name, values]) => `${declared(name).label} has ${values.length} positions.`)
    .join(" ");

export function About() {
  const credits = useRef();
  useLayoutEffect(() => {
    credits.current.append(document.getElementById("credits").content.cloneNode(true));
  }, []);
  return h(
    "div",
    { className: "about" },
    h(
      "p",
      null,
      "Descent Lab computed everything on this page in advance, so it needs no server. ",
      positionsOf(state.recording?.free ?? {}),
    ),
    "speed" in state.controls &&
      h("p", null, "A pause shows a step’s own numbers only where they were saved too."),
    h("details", { ref: credits }, h("summary", null, "Data credits and licences")),
  );
}
