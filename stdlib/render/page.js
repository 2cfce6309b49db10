"use strict";
// Users' text reaches the document only through textContent.

const byId = (id) => document.getElementById(id);
const { roots, vertices, arcs, columns, frames } = JSON.parse(byId("data").textContent);
const arcsFrom = vertices.map(() => []);
for (const arc of arcs) if (arc.ranks) arcsFrom[arc.from].push(arc);

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// The picture. A huge graph is drawn in part, so some vertices and arcs have no shape.

const canvas = byId("canvas");
const svg = canvas.querySelector("svg");
const numbered = (shape) => [Number(shape.id.slice(1)), shape];
const shapesOf = (selector) => new Map([...canvas.querySelectorAll(selector)].map(numbered));
const vertexShapes = shapesOf(".node");
const arcShapes = shapesOf(".edge");
const folded = new Set();
let step = frames.length; // one past the last frame is the finished picture
let focused = null;
let scale = 1;

function reachedFromRoots(stopsAt) {
  const reached = new Set(roots);
  for (const vertex of reached) {
    if (stopsAt.has(vertex) || !vertexShapes.has(vertex)) continue;
    for (const arc of arcsFrom[vertex]) reached.add(arc.to);
  }
  return reached;
}
const foldable = reachedFromRoots(new Set());

function paint() {
  const frame = frames[step];
  const looks = new Map();
  for (const past of frame ? frames.slice(0, step + 1) : []) {
    for (const change of past.changes) looks.set(change.vertex, change);
  }
  const lookOf = (id) => (frame ? looks.get(id) ?? { tone: "plain", note: "" } : vertices[id]);
  const unfolded = reachedFromRoots(folded);
  const isShown = (id) => (unfolded.has(id) || !foldable.has(id)) && !(id >= frame?.vertices);

  for (const [id, shape] of vertexShapes) {
    const { tone, note } = lookOf(id);
    shape.setAttribute("class", `node ${tone}`);
    shape.classList.toggle("junction", Boolean(vertices[id].junction));
    shape.classList.toggle("absent", !isShown(id));
    shape.classList.toggle("folded", folded.has(id));
    shape.classList.toggle("focus", id === focused);
    if (frames.length && vertices[id].note) shape.lastElementChild.textContent = note;
  }
  for (const [id, shape] of arcShapes) {
    const { from, to, tone, ranks } = arcs[id];
    const isPruned = !ranks || lookOf(to).tone === "pruned";
    shape.setAttribute("class", `edge ${frame ? (isPruned ? "pruned" : "plain") : tone}`);
    const hidden = !isShown(from) || !isShown(to) || folded.has(from) || id >= frame?.arcs;
    shape.classList.toggle("absent", hidden);
  }
}

function focusOn(id) {
  focused = id;
  paint();
  vertexShapes.get(id)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function zoom(newScale) {
  scale = newScale;
  svg.style.width = `${svg.viewBox.baseVal.width * scale}px`;
  svg.style.height = `${svg.viewBox.baseVal.height * scale}px`;
}

function scaleToFit() {
  const { width, height } = svg.viewBox.baseVal;
  return Math.min((canvas.clientWidth - 28) / width, (canvas.clientHeight - 28) / height, 1.6);
}

function setUpPicture() {
  const smallestReadable = 0.6;
  for (const title of canvas.querySelectorAll(".graph > title, .edge title")) title.remove();
  for (const [id, shape] of vertexShapes) {
    shape.querySelector("title").textContent = `${vertices[id].label}\n${vertices[id].note}`;
    shape.onclick = () => {
      if (!folded.delete(id) && arcsFrom[id].length) folded.add(id);
      paint();
    };
  }
  byId("zoom-in").onclick = () => zoom(scale * 1.3);
  byId("zoom-out").onclick = () => zoom(scale / 1.3);
  byId("zoom-fit").onclick = () => zoom(scaleToFit());
  zoom(Math.max(scaleToFit(), smallestReadable));
  paint();
  vertexShapes.get(roots[0])?.scrollIntoView({ block: "nearest", inline: "center" });
}

// The replay.

let timer = null;

function cellOf(cell) {
  if (typeof cell === "string") return element("dd", "", cell);
  const list = element("dd", "", cell.items.length ? "" : "empty");
  list.append(...cell.items.map((item) => element("span", "item", item)));
  if (cell.omitted) list.append(element("span", "note", `and ${cell.omitted} more`));
  return list;
}

function goTo(newStep) {
  step = Math.max(0, Math.min(newStep, frames.length));
  const { row } = frames[Math.min(step, frames.length - 1)];
  const entries = row.flatMap((cell, at) => [element("dt", "", columns[at]), cellOf(cell)]);
  byId("row").replaceChildren(...entries);
  byId("position").value = step;
  byId("first").disabled = byId("back").disabled = step === 0;
  byId("last").disabled = byId("forward").disabled = step === frames.length;
  if (step === frames.length) pause();
  focusOn(frames[step]?.focus ?? null);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (step === frames.length) goTo(0);
  timer = setInterval(() => goTo(step + 1), 700);
  byId("play").textContent = "Pause";
}

function setUpReplay() {
  byId("replay").hidden = false;
  byId("position").max = frames.length;
  byId("position").oninput = (event) => goTo(Number(event.target.value));
  byId("first").onclick = () => goTo(0);
  byId("back").onclick = () => goTo(step - 1);
  byId("forward").onclick = () => goTo(step + 1);
  byId("last").onclick = () => goTo(frames.length);
  byId("play").onclick = () => (timer ? pause() : play());
  document.onkeydown = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && event.target.tagName !== "INPUT") goTo(step + move);
  };
  goTo(frames.length);
}

// The outline. Lines are made only when they are unfolded, and are siblings whatever their depth,
// so neither the size nor the depth of a proof matters.

const outline = byId("outline");
const linesAtOnce = 300;
const deepestIndent = 16;

function lineOf({ to, label }, depth) {
  const vertex = vertices[to];
  const line = Object.assign(element("div", `line ${vertex.tone}`, ""), { vertex: to, depth });
  line.style.paddingLeft = `${Math.min(depth, deepestIndent) * 12}px`;
  const toggle = element("button", "", arcsFrom[to].length ? "▸" : "");
  toggle.disabled = !arcsFrom[to].length;
  toggle.ariaLabel = "Fold or unfold";
  toggle.onclick = () => (line.unfolded ? fold(line) : unfold(line));
  const name = element("span", "label", vertex.junction ? "all of" : vertex.label);
  name.onclick = () => focusOn(to);
  const text = element("div", "", "");
  if (depth > deepestIndent) text.append(element("span", "via", `(${depth}) `));
  if (label) text.append(element("span", "via", `${label}: `));
  text.append(name, element("span", "note", vertex.note));
  line.append(toggle, text);
  return line;
}

function linesOf(steps, depth) {
  const lines = steps.slice(0, linesAtOnce).map((arc) => lineOf(arc, depth));
  if (steps.length > linesAtOnce) {
    const more = Object.assign(element("div", "line", ""), { depth });
    more.append(element("button", "", `${steps.length - linesAtOnce} more…`));
    more.onclick = () => more.replaceWith(...linesOf(steps.slice(linesAtOnce), depth));
    lines.push(more);
  }
  return lines;
}

function setUnfolded(line, unfolded) {
  line.unfolded = unfolded;
  line.firstChild.textContent = unfolded ? "▾" : "▸";
  line.firstChild.ariaExpanded = unfolded;
}

function unfold(line) {
  const lines = linesOf(arcsFrom[line.vertex], line.depth + 1);
  line.after(...lines);
  setUnfolded(line, true);
  return lines;
}

function fold(line) {
  while (line.nextSibling?.depth > line.depth) line.nextSibling.remove();
  setUnfolded(line, false);
}

// Unfolds level by level, and a shared step in one place only.
function unfoldMore() {
  const lines = [...outline.children];
  const limit = lines.length + linesAtOnce;
  const done = new Set(lines.filter((line) => line.unfolded).map((line) => line.vertex));
  for (const line of lines) {
    if (lines.length >= limit) break;
    if (done.has(line.vertex) || !arcsFrom[line.vertex]?.length) continue;
    done.add(line.vertex);
    lines.push(...unfold(line));
  }
}

function listTops() {
  const wanted = byId("find").value;
  const matches = (id) => vertices[id].label.includes(wanted) || vertices[id].note.includes(wanted);
  const tops = wanted ? [...vertices.keys()].filter(matches) : roots;
  outline.replaceChildren(...linesOf(tops.map((to) => ({ to })), 0));
}

function setUpOutline() {
  byId("unfold").onclick = unfoldMore;
  byId("fold").onclick = byId("find").oninput = listTops;
  listTops();
  unfoldMore();
}

setUpOutline();
if (frames.length) setUpReplay();
if (svg) setUpPicture();
else byId("picture").querySelector("nav").hidden = true;
