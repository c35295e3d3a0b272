// Downloads the files of a visit, and then starts Dash.
//
// A tag cannot tell a slow download from a lost one, and a browser never asks twice for a module.
// So each file is fetched first, as often as it takes, and its tag then finds it in the cache.
//
// Plotly is over half of the bytes, and only a surface needs it. So it is downloaded last, and the
// page starts without it.

{
  const PARALLEL = 5; // of a browser's six connections, one is left for second attempts
  const DROPPING_MS = 250;
  const SLOW = "The connection is slow. Descent Lab is still loading…";
  const RETRYING = "Part of Descent Lab has not arrived. Trying again…";
  const BROKEN =
    "Descent Lab could not start. Reload the page. If that does not help, update the browser.";

  const files = document.getElementById("files").content;
  const plotly = files.querySelector("[async]");
  const tags = [...files.children].filter((tag) => tag !== plotly);
  const config = JSON.parse(document.getElementById("_dash-config").textContent);
  const forDash = ["_dash-layout", "_dash-dependencies"].map(
    (route) => config.requests_pathname_prefix + route,
  );
  const address = (tag) => tag.getAttribute("src") ?? tag.getAttribute("href");
  const optional = tags.filter((tag) => tag.matches("[as=font]")).map(address);
  const kept = new Map();

  const status = document.getElementById("loading");

  /** Only the visitor reloads the page, so it cannot reload in a loop. */
  const say = (text) => {
    if (status.firstChild?.data === text) return;
    const button = document.createElement("button");
    Object.assign(button, { textContent: "Reload", onclick: () => location.reload() });
    status.replaceChildren(text, button);
  };

  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

  const download = async (url) => {
    for (let failures = 0; failures < 3 || !optional.includes(url); failures++) {
      const response = await window.fetchPatiently(url, {}, () => say(RETRYING)).catch(() => null);
      // A tag that came just after a stalled request was dropped could still join it in the cache.
      if (status.firstChild?.data === RETRYING) await pause(DROPPING_MS);
      if (response?.ok) return forDash.includes(url) && kept.set(url, response);
      say(RETRYING);
      await pause(window.retryDelay(failures));
    }
  };

  let unfinished = 0;
  const waiting = [];
  const downloadInTurn = async (url) => {
    if (++unfinished > PARALLEL) await new Promise((resume) => waiting.push(resume));
    await download(url);
    unfinished--;
    waiting.shift()?.();
  };

  const insert = (tag) =>
    new Promise((onload, onerror) => {
      const live = document.createElement(tag.localName);
      for (const { name, value } of tag.attributes) live.setAttribute(name, value);
      document.head.append(Object.assign(live, { async: tag === plotly, onload, onerror }));
      if (!tag.matches("script, [rel=stylesheet]")) onload();
    });

  const start = async () => {
    const main = tags.find((tag) => tag.matches("[type=module]"));
    const downloads = [...forDash, ...tags.map(address)].map(downloadInTurn);
    const late = Promise.all(downloads).then(() => download(address(plotly)));
    // The modules go last: they use the libraries, and read their sizes and colours from the styles.
    const apply = (tag, k) => downloads[forDash.length + k].then(() => tag !== main && insert(tag));
    await Promise.all([...downloads, ...tags.map(apply)]);
    window.dashLayout = await kept.get(forDash[0]).clone().json();
    await insert(main);
    if (!window.lab) throw new Error("The modules did not run.");
    // Dash asks for its layout once, and gives up if that fails, so it is handed the one from here.
    const { fetch } = window;
    window.fetch = async (url, options) => kept.get(url)?.clone() ?? fetch(url, options);
    new window.DashRenderer();
    document.getElementById("welcome").remove();
    await late;
    await insert(plotly);
    if (!window.Plotly) throw new Error("Plotly did not run.");
  };

  window.plotlyLoaded = start();

  const slow = setTimeout(() => status.children.length || say(SLOW), 4000);
  window.plotlyLoaded
    .finally(() => clearTimeout(slow))
    .then(
      () => status.remove(),
      () => say(BROKEN),
    );
}
