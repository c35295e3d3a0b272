// How fast a slider is moving.

const LATELY_MS = 250;
let moves = []; // when it reached each of its latest stops

const lately = () => (moves = moves.filter((time) => time > performance.now() - LATELY_MS)).length;

export const noteMove = () => moves.push(performance.now());

/** Stops a millisecond. */
export const pace = () => Math.max(0, lately() - 2) / LATELY_MS;

/** Whether more stops are about to follow, which is not so for single keys. */
export const isDragging = () => lately() > (document.querySelector(".slide :active") ? 0 : 2);

/** Whether the stops that are asked for now are likely to be passed in a drag. */
export const expectsDrag = () => isDragging() || !!document.querySelector(".slide :hover");
