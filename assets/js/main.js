// Registers the components of components/widgets.py with Dash, and starts the page.

import { Card } from "./card.js";
import { Control } from "./controls.js";
import { Dialogs } from "./dialogs.js";
import { followKeys } from "./keys.js";
import { Notices } from "./notices.js";
import { Panel } from "./panel.js";
import { followPage, player } from "./player.js";
import { plots, startDrawing } from "./plots.js";
import { Navigation, Pages, Tools } from "./shell.js";
import { state } from "./store.js";
import { followTheme } from "./theme.js";
import { Transport } from "./transport.js";
import { followUploads, OwnUploads, Upload } from "./upload.js";
import { followSettings } from "./wire.js";

window.descent_lab = {
  Card,
  Control,
  Dialogs,
  Navigation,
  Notices,
  OwnUploads,
  Pages,
  Panel,
  Tools,
  Transport,
  Upload,
};
// For browser tests, benchmarks and the curious.
window.lab = { state, player, plots };

followTheme();
followKeys();
followPage();
followSettings();
followUploads();
startDrawing();
