// What the page shows. Components subscribe to the part that they draw.

export const { createElement: h, useEffect, useLayoutEffect, useRef, useState } = window.React;

export const state = {
  pages: {}, // path -> {title, settings, …}, as declared in Python
  root: "/", // where the app is mounted
  constants: {}, // CONSTANTS of components/pages/shell.py
  page: null,
  values: {}, // the settings that the user has chosen, as text
  answered: {}, // the settings that the last reply was made for
  controls: {}, // This and the rest come from the server's last reply.
  cards: {},
  panels: {},
  notices: [],
  complaints: [],
  progress: null,
  blocked: false,
  offline: false, // a request has failed
  late: false, // a reply is overdue, and has been asked for again
  recording: null, // on a static page, the one that the last reply came from
  work: null, // the answers and the place that state/answers.js keeps
  dialog: null,
  presenting: false, // It belongs to this browser, as the theme does, and not to the link.
};

const listeners = new Set();

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

export function useStore(select) {
  return window.React.useSyncExternalStore(subscribe, () => select(state));
}

/** `fresh`, reusing each entry of `old` that has not changed, so that it is not rendered again. */
export function keepSame(old, fresh) {
  const same = (name) => JSON.stringify(old[name]) === JSON.stringify(fresh[name]);
  return Object.fromEntries(
    Object.keys(fresh).map((name) => [name, (same(name) ? old : fresh)[name]]),
  );
}

/** Browser storage, which a page inside another site's frame may be denied. */
export function storage(kind, name, fallback) {
  let value = fallback;
  return {
    get() {
      try {
        value = JSON.parse(window[kind].getItem(`descent-lab.${name}`)) ?? value;
      } catch {
        // It then lasts as long as the page does.
      }
      return value;
    },
    set(next) {
      value = next;
      try {
        window[kind].setItem(`descent-lab.${name}`, JSON.stringify(next));
      } catch {
        // As above.
      }
    },
  };
}
