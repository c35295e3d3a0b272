// Starts the app from the document of components/static/document.py, without any request.

{
  const BROKEN =
    "Descent Lab could not start. The file may be incomplete, or the browser may need an update.";

  /** The JSON in these gzipped bytes. Safari 15.0 has no DecompressionStream. */
  window.unpacked = (bytes) =>
    JSON.parse(new TextDecoder().decode(window.fflate.gunzipSync(bytes)));

  /** The contents of the document's embedded elements of one kind. */
  window.embedded = (kind) =>
    [...document.querySelectorAll(`script[data-kind=${kind}]`)].map(({ text }) =>
      window.unpacked(window.fflate.strToU8(atob(text), true)),
    );

  const add = (tag, textContent) =>
    document.head.append(Object.assign(document.createElement(tag), { textContent }));

  const start = () => {
    const [{ scripts, styles, layout }] = window.embedded("app");
    add("style", styles);
    document.documentElement.classList.add("recorded");
    window.plotlyLoaded = Promise.resolve();
    window.dashLayout = JSON.parse(layout);
    for (const script of scripts) add("script", script);
    if (!window.lab || !window.recordings) throw new Error("A script did not run.");
    const forDash = { "/_dash-layout": layout, "/_dash-dependencies": "[]" };
    const headers = { "Content-Type": "application/json" };
    const { fetch } = window;
    window.fetch = async (url, options) =>
      url in forDash ? new Response(forDash[url], { headers }) : fetch(url, options);
    new window.DashRenderer();
  };

  addEventListener("DOMContentLoaded", () => {
    const status = document.getElementById("loading");
    status.textContent = BROKEN;
    start();
    status.remove();
  });
}
