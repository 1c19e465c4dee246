// Draws the report. Every string reaches the page as a text node, never as markup.
"use strict";

const PHASE_COLORS = {
  collect: "#0072b2", wait: "#b4bcc8", sort: "#e69f00", spill: "#d55e00", merge: "#009e73", reduce: "#cc79a7",
};
const WIDTH = 1000;
const LEFT = 150;
const PLOT = WIDTH - LEFT - 20;
const AXIS = 20;

function fill(node, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  children.flat(Infinity).forEach(child => node.append(child));
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = value => value.toLocaleString("en", { maximumFractionDigits: 3 });
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
const chart = (name, height, ...children) =>
  svg("svg", { class: name, viewBox: `0 0 ${WIDTH} ${height + AXIS}`, role: "img", "aria-label": name }, children);
const timeScale = run => seconds => LEFT + PLOT * seconds / run.seconds;

function timeAxis(run, height) {
  const magnitude = 10 ** Math.floor(Math.log10(run.seconds / 10));
  const step = magnitude * [1, 2, 5, 10].find(factor => factor * magnitude * 10 >= run.seconds);
  return Array.from({ length: Math.floor(run.seconds / step) + 1 }, (_, tick) => {
    const x = timeScale(run)(tick * step);
    return [svg("line", { x1: x, x2: x, y1: 0, y2: height + 3 }), label(x, height + 15, "middle", `${number(tick * step)} s`)];
  });
}

function timeline(run) {
  const row = 22;
  const x = timeScale(run);
  const lanes = run.threads.map((thread, index) => [
    label(LEFT - 8, index * row + 15, "end", thread.name),
    thread.spans.map(({ phase, start, end }) => svg(
      "rect",
      { x: x(start), y: index * row + 3, width: x(end) - x(start), height: row - 6, fill: PHASE_COLORS[phase] },
      svg("title", {}, `${phase}: ${number(start)} to ${number(end)} s`))),
  ]);
  const legend = Object.entries(PHASE_COLORS)
    .filter(([phase]) => run.threads.some(thread => thread.spans.some(span => span.phase === phase)))
    .map(([phase, color]) => html("span", {}, html("i", { style: `background: ${color}` }), phase));
  const height = run.threads.length * row;
  return [chart("timeline", height, timeAxis(run, height), lanes), html("p", { class: "legend" }, legend)];
}

const hasRing = thread => thread.ringFill.length > 0;

function ringFill(run) {
  const height = 90;
  const y = share => height - share * (height - 8);
  const grid = [0, 0.5, 1].map(share => [
    svg("line", { x1: LEFT, x2: LEFT + PLOT, y1: y(share), y2: y(share) }),
    label(LEFT - 8, y(share) + 4, "end", `${share * 100}%`),
  ]);
  const colors = [PHASE_COLORS.collect, PHASE_COLORS.spill, PHASE_COLORS.merge, PHASE_COLORS.reduce];
  const lines = run.threads.filter(hasRing).map((thread, index) => {
    // A level holds until the next sample.
    const points = thread.ringFill.flatMap(({ at, fill }, sample, all) =>
      [at, all[sample + 1]?.at ?? at].map(time => `${timeScale(run)(time)},${y(fill)}`)).join(" ");
    return svg("polyline", { points, fill: "none", stroke: colors[index % colors.length], "stroke-width": 1.5 },
      svg("title", {}, thread.name));
  });
  return chart("ring", height, timeAxis(run, height), grid, lines);
}

// With more partitions than pixels, a bar shows the largest of its neighbours, so that skew stays visible.
function partitions(run) {
  const height = 80;
  const sizes = run.partitionBytes;
  const perBar = Math.ceil(sizes.length / 400);
  const largest = sizes.reduce((a, b) => Math.max(a, b), 1);
  const width = PLOT / Math.ceil(sizes.length / perBar);
  const bars = [];
  for (let first = 0; first < sizes.length; first += perBar) {
    const group = sizes.slice(first, first + perBar);
    const bytes = Math.max(...group);
    const x = LEFT + first / perBar * width;
    const tall = (height - 8) * bytes / largest;
    bars.push(svg("rect", { x, y: height - tall, width: width * 0.9, height: tall, fill: PHASE_COLORS.merge },
      svg("title", {}, `partition ${first + group.indexOf(bytes)}: ${number(bytes)} bytes`)));
    if (first / perBar % Math.ceil(40 / width) === 0) bars.push(label(x + width * 0.45, height + 15, "middle", `${first}`));
  }
  return chart("partitions", height, bars,
    label(LEFT - 8, 12, "end", `${number(largest)} bytes`), label(LEFT - 8, height, "end", "0"));
}

function table(title, rows) {
  const cell = value => typeof value === "number" ? html("td", { class: "number" }, number(value)) : html("td", {}, value);
  return rows.length ? [html("h3", {}, title), html("table", {}, rows.map(row => html("tr", {}, row.map(cell))))] : [];
}

function section(run) {
  return html("section", {},
    html("h2", {}, `${run.name}, ${number(run.seconds)} s`),
    run.advice.map(text => html("p", { class: "advice" }, text)),
    run.threads.length ? [html("h3", {}, "Threads"), timeline(run)] : [],
    run.threads.some(hasRing) ? [html("h3", {}, "Ring fill"), ringFill(run)] : [],
    run.partitionBytes.length > 1 ? [html("h3", {}, "Partitions"), partitions(run)] : [],
    html("div", { class: "tables" },
      html("div", {},
        table("Settings, and where each came from", run.settings.map(({ name, value, origin }) => [name, value, origin])),
        Object.entries(run.counters).map(([group, counts]) => table(`Counters: ${group}`, Object.entries(counts)))),
      html("div", {}, table("Statistics", Object.entries(run.statistics)))));
}

const report = JSON.parse(document.getElementById("data").textContent);
const quoted = word => /^[^\s'"]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
const command = ["ringsort", ...report.arguments.map(quoted)].join(" ");
document.title = command;
fill(document.body, {}, [
  html("h1", {}, command),
  html("p", { class: "note" },
    `Ringsort ${report.ringsortVersion}, started ${report.startedAt}, exit code ${report.exitCode}`),
  report.failure ? html("p", { class: "failure" }, report.failure) : [],
  report.runs.map(section),
]);
