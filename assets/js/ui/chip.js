// One option of a row of them: a radio button or a checkbox that looks like a button.

import { h } from "../state/store.js";

/** `input` holds the input's properties, and `more` those of the label around it. */
export function chip(key, label, input, more = {}) {
  const { checked, disabled } = input;
  const className = `chip${checked ? " chosen" : ""}${disabled ? " locked" : ""}`;
  return h("label", { key, className, ...more }, h("input", input), h("span", null, label));
}
