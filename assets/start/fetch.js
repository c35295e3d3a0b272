// Fetching over a network that loses things. Only for requests that are safe to repeat.
//
// A lost reply and a slow one look the same, so after a silence a copy of the request is sent and
// the first stays open. Each copy waits four times as long as the last, and a server that has just
// been slow is given longer, so a busy one gets few copies.

{
  const FIRST_WAIT_MS = 2000;
  let lateness = 0; // the longest recent wait, in ms, after which data still arrived

  /** Resolves with a whole Response. `onSilence` is called whenever a copy is sent. */
  window.fetchPatiently = (url, options, onSilence) =>
    new Promise((resolve, reject) => {
      const copies = new Set();
      let timer;

      function drop(copy) {
        copies.delete(copy);
        copy.control.abort();
      }

      function listen() {
        const wait = Math.max(FIRST_WAIT_MS, 2 * lateness) * 4 ** (copies.size - 1);
        clearTimeout(timer);
        timer = setTimeout(() => {
          onSilence();
          // Through the cache, the copy would queue behind the first request, or evict its bytes.
          send("no-store");
        }, wait);
      }

      async function receive(copy, cache) {
        let heard = performance.now();
        const hear = () => {
          lateness = Math.max(lateness, performance.now() - heard);
          heard = performance.now();
        };
        const response = await fetch(url, { ...options, cache, signal: copy.control.signal });
        if (response.status >= 500) throw new Error(response.statusText);
        lateness /= 2;
        hear();
        const reader = response.body.getReader();
        const parts = [];
        for (let part; !(part = await reader.read()).done;) {
          hear();
          parts.push(part.value);
          copy.bytes += part.value.length;
          for (const other of copies) if (other.bytes < copy.bytes) drop(other);
          listen();
        }
        const whole = new Uint8Array(copy.bytes);
        parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
        return new Response(whole, response);
      }

      async function send(cache) {
        const copy = { control: new AbortController(), bytes: 0 };
        copies.add(copy);
        listen();
        try {
          resolve(await receive(copy, cache));
          copies.delete(copy);
          copies.forEach(drop);
        } catch (error) {
          if (!copies.delete(copy)) return;
          if (copies.size) return listen();
          reject(error);
        }
        clearTimeout(timer);
      }

      send("default");
    });

  /** The jitter keeps a whole class from returning in the same instant. */
  window.retryDelay = (failures) => Math.min(3000, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
}
