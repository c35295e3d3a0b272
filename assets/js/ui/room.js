// The views for a room: plots with nothing around them, and the plot that a lesson asks about.

import { set } from "../state/link.js";
import { state } from "../state/store.js";

export const isPlotOnly = ({ values }) => values.only === "1";
export const togglePlotOnly = () => set({ only: isPlotOnly(state) ? null : "1" });

/** The card that the open lesson step speaks of. A phone shows it next to the question. */
export const askedCard = ({ panels }) => panels.lesson?.[0]?.[1]["data-plot"];
