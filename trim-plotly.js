// Writes assets/vendor/plotly.min.js: the plotly.js of the pinned Python package, less the trace
// types that no page draws. Run it with `make vendor`.
//
// Plotly's bundle declares each module as a function, and ends with a list of those to register.
// This shortens the list, and drops each declaration that nothing then uses. It also puts brackets
// round the functions that run at the start, which has a browser compile them in the background.

import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "acorn";
import { analyze } from "eslint-scope";

const TRACES = ["mesh3d", "scatter3d"]; // scatter is in Plotly's core

const source = readFileSync(process.argv[2], "utf8");
const text = ({ start, end }) => source.slice(start, end);

function* descendants(node) {
  yield node;
  for (const child of Object.values(node).flat()) if (child?.type) yield* descendants(child);
}

const find = (node, test) => [...descendants(node)].find(test);
const program = parse(source, { ecmaVersion: "latest", ranges: true });
const factory = program.body[0].expression.arguments.at(-1);
const bundle = find(factory, (node) => node.id?.name === "Plotly").init.callee;
const scope = bundle.body;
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

// The names are short, so most of those inside a module are its own variables.
const { variables } = analyze(program, { ecmaVersion: 2026 }).acquire(bundle);
const uses = new Set(variables.flatMap((each) => each.references.map((use) => use.identifier)));
// A set's loop also visits what is added during it.
const kept = new Set(parts.filter((part) => !part.id));
for (const part of kept) {
  for (const node of descendants(part))
    if (uses.has(node)) kept.add(declared.get(node.name) ?? part);
}

/** A node's text, with a `replacement` for that of a node inside it. */
const replaced = (node, inner, replacement) =>
  source.slice(node.start, inner.start) + replacement + source.slice(inner.end, node.end);

function written(part) {
  if (part.type !== "VariableDeclarator") return text(part);
  const [module] = part.init?.arguments ?? [];
  if (module?.type !== "ArrowFunctionExpression") return `var ${text(part)};`;
  const shortened = text(module).replace(text(list), () => `[${list.elements.map(text)}]`);
  return `var ${replaced(part, module, `(${shortened})`)};`;
}

const body = parts.filter((part) => kept.has(part)).map(written);
const trimmed = replaced(factory, scope, `{${body.join("\n")}}`);
writeFileSync(
  new URL("assets/vendor/plotly.min.js", import.meta.url),
  `/* Trimmed by trim-plotly.js to these trace types: scatter, ${TRACES.join(", ")}. */\n` +
    `${source.slice(0, factory.start)}(${trimmed})${source.slice(factory.end)}\n`,
);
