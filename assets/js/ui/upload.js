// Sending a file or pasted cells, and deleting what this browser has sent.

import { forgetUpload } from "../state/kept.js";
import { declared, isFixed, open, set } from "../state/link.js";
import { source } from "../state/recorded.js";
import { post, UNREACHABLE } from "../state/request.js";
import {
  h,
  state,
  storage,
  subscribe,
  update,
  useRef,
  useState,
  useStore,
} from "../state/store.js";

// key -> {name, token, expires, settings}. A token lives only here, never in a link.
const own = storage("localStorage", "uploads", {});

/** Remember the corrections and columns of each upload, so that it opens as it was left. */
export function followUploads() {
  let last = null;
  subscribe(() => {
    const { values, page } = state;
    if (values === last || !page) return;
    last = values;
    const upload = values.data === "upload" && own.get()[values.file];
    if (!upload) return;
    const ofFile = ([name]) => declared(name)?.shared && declared(name).reset_by.includes("file");
    const settings = Object.fromEntries(Object.entries(values).filter(ofFile));
    if (JSON.stringify(settings) !== JSON.stringify(upload.settings))
      own.set({ ...own.get(), [values.file]: { ...upload, settings } });
  });
}

/** Whether the link forbids a change to another file. */
const isLocked = () => isFixed("file") || (isFixed("data") && state.values.data !== "upload");

function send(file, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // fetch cannot report the progress of an upload
    request.open("POST", `${state.root}upload`);
    request.setRequestHeader("X-File-Name", encodeURIComponent(file.name));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    const tooLarge = "The server, or a proxy before it, refuses a file of this size.";
    request.onloadend = () =>
      resolve(request.response ?? { message: request.status === 413 ? tooLarge : UNREACHABLE });
    request.send(file);
  });
}

/** With `keep`, the file stands in for one that has expired, and every other setting stays. */
export function Upload({ keep }) {
  const [progress, setProgress] = useState(null);
  const [refusal, setRefusal] = useState({});
  const [over, setOver] = useState(false);
  const [pasted, setPasted] = useState("");
  const sending = useRef(false); // a second click can come before the button is drawn disabled
  const locked = useStore(isLocked) && !keep;
  const disabled = progress !== null;
  if (source) return null;
  if (locked)
    return h("p", { className: "hint" }, "This link locks the data set, so it takes no upload.");

  const use = (file) =>
    keep ? open(state.page, { ...state.values, file }) : set({ data: "upload", file });
  async function take(file) {
    if (!file || sending.current) return;
    const most = state.constants.mostBytes;
    if (file.size > most)
      return setRefusal({
        message: `${file.name} is larger than the limit of ${most / 2 ** 20} MB.`,
      });
    setRefusal({});
    setProgress(0);
    sending.current = true;
    const reply = await send(file, setProgress);
    sending.current = false;
    setProgress(null);
    if (reply.key)
      own.set({
        ...own.get(),
        [reply.key]: { name: file.name, token: reply.token, expires: reply.expires },
      });
    update({});
    if (reply.message && !(keep && reply.key)) return setRefusal(reply);
    setPasted("");
    use(reply.key);
  }
  const takeText = (text) => take(new File([text], "pasted cells"));
  // A quick refusal can come back between the two halves of a double click.
  const usePasted = (event) => event.detail < 2 && takeText(pasted);
  const choose = ({ target }) => {
    take(target.files[0]);
    target.value = ""; // so that choosing the same file again counts as a change
  };
  const hover = (value) => (event) => {
    event.preventDefault();
    setOver(value);
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  const mend = () => {
    setRefusal({});
    set({ data: "upload", file: refusal.key });
  };
  return h(
    "div",
    {
      className: `upload${over ? " over" : ""}`,
      onDragOver: hover(true),
      onDragLeave: hover(false),
      onDrop: hover(false),
    },
    h(
      "label",
      { className: "primary" },
      "Choose a file, or drop it here",
      h("input", { type: "file", disabled, onChange: choose }),
    ),
    h("textarea", {
      rows: pasted ? 4 : 1,
      value: pasted,
      placeholder: "…or paste cells from a spreadsheet",
      "aria-label": "Pasted cells",
      spellCheck: false,
      onChange: (event) => setPasted(event.target.value),
      // A long paste would make the text box slow, so it is sent at once.
      onPaste(event) {
        const text = event.clipboardData.getData("text/plain");
        if (pasted || text.length < 20000) return;
        event.preventDefault();
        takeText(text);
      },
    }),
    pasted && h("button", { className: "action", disabled, onClick: usePasted }, "Use these cells"),
    progress !== null &&
      h(
        "label",
        { className: "hint" },
        progress < 1 ? "Sending…" : "Reading…",
        h("progress", { value: progress < 1 ? progress : undefined }),
      ),
    h(
      "div",
      { role: "alert" },
      refusal.message &&
        h("p", { className: "danger" }, refusal.message, " The current data is unchanged."),
      refusal.key &&
        h(
          "button",
          { className: "quiet", onClick: mend },
          "Open it anyway, to correct its reading",
        ),
    ),
  );
}

export function OwnUploads() {
  useStore(() => Object.keys(own.get()).join());
  const locked = useStore(isLocked);
  const [message, setMessage] = useState("");
  const live = Object.entries(own.get()).filter(([, { expires }]) => expires * 1000 > Date.now());
  if (!live.length || source) return null;
  async function remove(key, { name, token }) {
    if (!confirm(`Delete ${name} from the server? Links to it will stop working.`)) return;
    try {
      await post("delete", { key, token });
    } catch (error) {
      return setMessage(error.message);
    }
    forgetUpload(key);
    own.set(Object.fromEntries(Object.entries(own.get()).filter(([other]) => other !== key)));
    setMessage("");
    if (state.values.file === key) set({ data: null, file: null });
    update({});
  }
  const item = ([key, upload], index) =>
    h(
      "li",
      { key, className: "actions spread" },
      h(
        "button",
        {
          className: "quiet",
          disabled: locked,
          onClick: () => set({ data: "upload", file: key, ...upload.settings }),
        },
        `${index + 1}. ${upload.name}`,
      ),
      h(
        "button",
        {
          className: "quiet",
          "aria-label": `Delete ${upload.name}`,
          onClick: () => remove(key, upload),
        },
        "Delete",
      ),
    );
  return h(
    "div",
    null,
    h("h3", null, "Sent from this browser"),
    h("ul", null, live.map(item)),
    h("p", { role: "alert", className: "danger" }, message),
  );
}
