// The source of a saved page's replies, for js/state/recorded.js. The document holds them all.

{
  const pieces = window.embedded("piece");
  // The heading comes last, so a file that was cut short does not start.
  const [heading] = window.embedded("heading");
  const all = (name) => Object.assign({}, ...pieces.map((piece) => piece[name]));
  const recording = { ...heading, replies: all("replies"), parts: all("parts") };
  document.documentElement.classList.add("saved");
  window.recordings = {
    find: () => recording,
    allows: [],
    has: () => false,
    only: { page: heading.page, settings: heading.settings },
  };
}
