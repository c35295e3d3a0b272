// Registers the components of components/framework/widgets.py with Dash, and starts the page.

import { Card } from "./ui/card.js";
import { Control, followLocks } from "./ui/controls.js";
import { Dialogs } from "./ui/dialogs.js";
import { followKeys } from "./ui/keys.js";
import { Notices } from "./ui/notices.js";
import { Panel } from "./ui/panel.js";
import { followPage, player } from "./player/player.js";
import { plots, startDrawing } from "./plot/plots.js";
import { Room } from "./ui/room.js";
import { Navigation, openFirstPage, Pages, Tools } from "./ui/shell.js";
import { state } from "./state/store.js";
import { followTheme } from "./ui/theme.js";
import { Transport } from "./player/transport.js";
import { followUploads, OwnUploads, Upload } from "./ui/upload.js";
import { followSettings } from "./state/callback.js";

window.descent_lab = {
  Card,
  Control,
  Dialogs,
  Navigation,
  Notices,
  OwnUploads,
  Pages,
  Panel,
  Room,
  Tools,
  Transport,
  Upload,
};
// The callback's two stores draw nothing, so Dash's core components are not downloaded for them.
window.dash_core_components = { Store: () => null };
// For browser tests, benchmarks and the curious.
window.lab = { state, player, plots };

followTheme();
followKeys();
followLocks();
followPage();
followSettings();
followUploads();
startDrawing();
openFirstPage(window.dashLayout);
