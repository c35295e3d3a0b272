// Ask, then reveal. The server leaves the answers out while the link says ask=1.

import { set } from "../state/link.js";
import { state } from "../state/store.js";

const isAsking = ({ values }) => values.ask === "1";

export const toggleAnswers = () => set({ ask: isAsking(state) ? null : "1" });
