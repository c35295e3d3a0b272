// Takes from a browser what Safari 15.0 does not have, and gives it Safari's limit on history.

{
  const arrays = "at with toSorted toReversed toSpliced findLast findLastIndex";
  const missing = [
    [Array.prototype, arrays],
    [Object.getPrototypeOf(Int8Array).prototype, arrays],
    [
      Object.getPrototypeOf(Object.getPrototypeOf([].values())),
      "map filter find some every reduce forEach flatMap toArray take drop",
    ],
    [String.prototype, "at isWellFormed toWellFormed"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [Array, "fromAsync"],
    [Object, "hasOwn groupBy"],
    [Map, "groupBy"],
    [Promise, "withResolvers try"],
    [URL, "canParse parse"],
    [URLSearchParams.prototype, "size"],
    [AbortSignal, "timeout any"],
    [AbortSignal.prototype, "reason throwIfAborted"],
    [Crypto.prototype, "randomUUID"],
    [Element.prototype, "checkVisibility"],
    [HTMLElement.prototype, "inert showPopover"],
    [HTMLDialogElement.prototype, "show showModal close"],
    [CanvasRenderingContext2D.prototype, "roundRect reset filter letterSpacing"],
    [Document.prototype, "adoptedStyleSheets"],
    [window, "HTMLDialogElement structuredClone requestIdleCallback scheduler OffscreenCanvas"],
    [window, "BroadcastChannel SharedWorker CompressionStream DecompressionStream Iterator"],
  ];
  for (const [owner, names] of missing) for (const name of names.split(" ")) delete owner[name];

  const writes = [];
  window.refusedWrites = 0;
  for (const name of ["pushState", "replaceState"]) {
    const write = history[name].bind(history);
    history[name] = (...values) => {
      if (window.historyIsFull || writes.filter((at) => at > Date.now() - 30000).length >= 100) {
        window.refusedWrites++;
        throw new DOMException("More than 100 times per 30 seconds", "SecurityError");
      }
      writes.push(Date.now());
      write(...values);
    };
  }
}
