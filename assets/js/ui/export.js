// The Export dialog, and asking the server for tables and code.

import { Pictures } from "./pictures.js";
import { source } from "../state/recorded.js";
import { post } from "../state/request.js";
import { h, state, update, useState } from "../state/store.js";

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function download(kind, library) {
  const response = await post("export", {
    page: state.page,
    settings: state.values,
    kind,
    library,
  });
  save(
    await response.blob(),
    /filename=(.+)$/.exec(response.headers.get("Content-Disposition"))[1],
  );
}

export function Export() {
  const [message, setMessage] = useState("");
  // Tables and code come from the server, which a static page does not have.
  const { libraries = [], table } = source ? {} : state.pages[state.page];
  const button = (label, task) => {
    const onClick = () =>
      task().then(
        () => setMessage(""),
        (error) => setMessage(error.message),
      );
    return h("button", { className: "action", onClick }, label);
  };
  const group = (title, buttons) =>
    buttons.length > 0 && h("section", null, h("h3", null, title), ...buttons);
  const code = (kind) =>
    libraries.map((library) => button(`${library} ${kind}`, () => download(kind, library)));
  return h(
    "div",
    { className: "export" },
    h(Pictures, { save }),
    !source &&
      group("A page that needs no server", [
        button("Interactive page", async () => update({ dialog: "save" })),
      ]),
    group("Numbers", table ? [button("Table (CSV)", () => download("table"))] : []),
    group("Code that repeats this experiment", [...code("script"), ...code("notebook")]),
    h("p", { role: "alert", className: message ? "notice" : undefined }, message),
  );
}
