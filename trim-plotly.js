// Writes assets/vendor/plotly.min.js: the plotly.js of the pinned Python package, less the trace
// types that no page draws. Run it with `make vendor`.
//
// Plotly's bundle declares each module as a function, and ends with a list of those to register.
// This shortens the list, and drops each declaration that nothing then names. No code is rewritten.

import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "acorn";

const TRACES = ["bar", "contour", "mesh3d", "scatter3d"]; // scatter is in Plotly's core

const source = readFileSync(process.argv[2], "utf8");
const text = ({ start, end }) => source.slice(start, end);

function* descendants(node) {
  yield node;
  for (const child of Object.values(node).flat()) if (child?.type) yield* descendants(child);
}

const find = (node, test) => [...descendants(node)].find(test);
const program = parse(source, { ecmaVersion: "latest" });
const scope = find(program, (node) => node.id?.name === "Plotly").init.callee.body;
const parts = scope.body.flatMap((statement) => statement.declarations ?? statement);
const declared = new Map(parts.filter((part) => part.id).map((part) => [part.id.name, part]));
const calledBy = (call) => declared.get(call.callee.name);

/** The name of the trace type that a module exports, or passes on from another module. */
function traceOf(module) {
  const [, name] = /moduleType:"trace",name:"(\w+)"/.exec(text(module)) ?? [];
  const [, next] = /\.exports=([\w$]+)\(\)\}\)$/.exec(text(module)) ?? [];
  return name ?? (next && traceOf(declared.get(next)));
}

const entry = calledBy(parts.at(-1).argument);
const list = find(entry, (node) => node.type === "ArrayExpression");
list.elements = list.elements.filter((call) => TRACES.includes(traceOf(calledBy(call))));
if (list.elements.length !== TRACES.length) throw new Error("Plotly's bundle has changed form.");

// A set's loop also visits what is added during it.
const kept = new Set(parts.filter((part) => !part.id));
for (const part of kept) {
  for (const { name } of descendants(part)) if (declared.has(name)) kept.add(declared.get(name));
}

const written = (part) =>
  (part.type === "VariableDeclarator" ? `var ${text(part)};` : text(part)).replace(
    text(list),
    () => `[${list.elements.map(text)}]`,
  );
const body = parts.filter((part) => kept.has(part)).map(written);
writeFileSync(
  new URL("assets/vendor/plotly.min.js", import.meta.url),
  `/* Trimmed by trim-plotly.js to these trace types: scatter, ${TRACES.join(", ")}. */\n` +
    `${source.slice(0, scope.start)}{${body.join("\n")}}${source.slice(scope.end)}\n`,
);
