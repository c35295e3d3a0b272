// What Safari 15.0 lacks, and Plotly or our own modules call.

{
  const supply = (owner, name, value) =>
    name in owner ||
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });

  for (const kind of [Array, String, Object.getPrototypeOf(Int8Array)]) {
    supply(kind.prototype, "at", function (index) {
      return this[index < 0 ? this.length + index : index];
    });
  }
  supply(Object, "hasOwn", (owner, name) => Object.prototype.hasOwnProperty.call(owner, name));
}
