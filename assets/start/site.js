// The source of a course site's replies, for js/state/recorded.js. components/static/site.py
// lists the views in the document, and divides each one's replies among files.

{
  const [{ views, listing, unkeyed }] = window.embedded("contents");
  const [front] = views;
  const PLACE = ["lesson", "part", "explained"];
  const MOST_FILES = 48; // that are kept in memory
  const AHEAD = [1, -1, 2, -2, 3, -3]; // stops from the present one
  const LOST = "This site does not hold the settings in that link, so it shows these instead.";

  const inLesson = ({ lesson = "all" }) => lesson !== "all";
  const stepOf = ({ lesson, part = "1" }) => `${lesson} ${part}`;
  const stageOf = (settings) => `${stepOf(settings)} ${settings.explained}`;

  function holds(view, page, settings) {
    const fits = (name) =>
      settings[name] === view.settings[name] ||
      unkeyed.includes(name) ||
      (name in view.free && (!(name in settings) || view.free[name].includes(settings[name])));
    return (
      view.page === page &&
      (!inLesson(settings) || stageOf(settings) === stageOf(view.settings)) &&
      Object.keys({ ...view.settings, ...settings }).every(fits)
    );
  }

  // A step that hides its answers has a second view, with them revealed.
  const hiding = views.filter(({ settings }) => settings.ask === "1");
  const hidingStages = new Set(hiding.map(({ settings }) => stageOf(settings)));

  // With the drawer closed, several steps may hold the settings. The student stays with the last.
  let last = front;
  const viewOf = (page, settings) =>
    [front, last, ...views].find((view) => holds(view, page, settings));

  /** Replies are stored in the order of their keys, such as "3,0" and then "3,0@12". */
  function fileOf(view, key) {
    const order = (text) => {
      const [places, step = -1] = text.split("@");
      return [...places.split(","), step].map(Number);
    };
    const wanted = order(key);
    const isReached = ([first]) =>
      !(
        order(first)
          .map((n, k) => n - wanted[k])
          .find(Boolean) > 0
      );
    return view.files.filter(isReached).pop()[1];
  }

  const files = new Map(); // The one that was used longest ago comes first.

  function load(address, onSilence) {
    const file = files.get(address) ?? {};
    files.delete(address);
    files.set(address, Object.assign(file, onSilence && { onSilence }));
    if (files.size > MOST_FILES) files.delete(files.keys().next().value);
    file.content ??= window
      .fetchPatiently(address, {}, () => file.onSilence?.())
      .then(async (response) => {
        if (!response.ok) throw new Error(response.statusText);
        return window.unpacked(new Uint8Array(await response.arrayBuffer()));
      })
      .catch((error) => {
        files.delete(address);
        throw error;
      });
    return file.content;
  }

  /** The files of the nearby stops and steps, and of the views that a student opens next. */
  function nearby(view, key, at = 0) {
    const keyIn = (other, values) =>
      Object.entries(other.free)
        .map(([name, all]) => Math.max(0, all.indexOf(values[name])))
        .join();
    const lists = Object.entries(view.free);
    const places = key.split(",").map(Number);
    const now = Object.fromEntries(lists.map(([name, all], k) => [name, all[places[k]]]));
    const stops = AHEAD.flatMap((by) =>
      lists
        .map(([name, all], k) => all[places[k] + by] && { ...now, [name]: all[places[k] + by] })
        .filter(Boolean),
    );
    const later = views.slice(views.indexOf(view) + 1);
    const next = later.findIndex(({ settings }) => stepOf(settings) !== stepOf(view.settings));
    const opened = later.slice(0, next < 0 ? undefined : next + 1);
    return [
      fileOf(view, `${key}@${Number(at) + 10}`),
      ...stops.map((values) => fileOf(view, keyIn(view, values))),
      ...opened.map((other) => {
        const revealed = stageOf(other.settings) === stageOf(view.settings);
        return fileOf(other, keyIn(other, revealed ? now : other.opening));
      }),
    ];
  }

  // One file is fetched ahead at a time, which leaves the connection free for one that is needed.
  let wanted = [];
  let fetching = false;
  async function loadAhead(addresses) {
    wanted = addresses;
    if (fetching) return;
    fetching = true;
    while (wanted.length) await load(wanted.shift()).catch(() => (wanted = []));
    fetching = false;
  }

  window.recordings = {
    find: (page, settings) => (last = viewOf(page, settings) ?? last),
    get allows() {
      return hidingStages.has(stageOf(last.settings)) ? [...PLACE, "ask"] : PLACE;
    },
    has: (page, settings) => !!viewOf(page, settings),

    async piece(view, key, at, onSilence) {
      const paused = await load(fileOf(view, at ? `${key}@${at}` : key), onSilence);
      const piece = paused.replies[`${key}@${at}`] ? paused : load(fileOf(view, key), onSilence);
      loadAhead(nearby(view, key, at));
      return piece;
    },

    /** A step's replies also serve while its drawer is closed, or shows the list of lessons. */
    panels: (panels, settings) =>
      inLesson(settings) ? panels : { ...panels, lesson: settings.lesson && listing },

    // A static host has only one document, so the page is named after the # too.
    address: (page, text) =>
      `${location.pathname}#${page === "/" ? "" : `page=${page.slice(1)}&`}${text}`,

    read({ page = "", ...values }) {
      if (viewOf(`/${page}`, values)) return { page: `/${page}`, values };
      const named = views.find(({ settings }) => stepOf(settings) === stepOf(values));
      const view = inLesson(values) && named ? named : front;
      const isShort = view !== front && Object.keys(values).every((name) => PLACE.includes(name));
      return { page: view.page, values: view.settings, complaint: isShort ? "" : LOST };
    },

    // Courses that share a host keep their answers apart by their folders.
    home: location.pathname.replace(/(index(\.html)?)?$/, ""),

    failure:
      location.protocol === "file:"
        ? "A browser cannot read this course from a disk. Put its folder on a web host, or run " +
          "“python -m http.server” in it."
        : "A file of this course has not arrived. Trying again… If the course has just been " +
          "updated, reload the page.",
  };
}
