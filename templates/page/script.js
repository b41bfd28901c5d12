// Draws the grid from the page's data. Its words are in the HTML templates, and users' text is only
// ever given to textContent and to attributes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const filters = byId("filters");
const grid = byId("grid");
const panel = byId("reason");
const AXES = ["distro", "arch", "compiler", "mpi"];
const LETTER_WIDTH = 7; // in pixels, for a heading
const OUTCOMES = ["failed", "pending", "warned", "passed", "skipped"];

function make(tag, className, text = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  return element;
}

const fill = (text, values) => text.replace(/\$(\w+)/g, (all, name) => values[name] ?? all);

function addTo(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

// The data

const states = new Map();

function stateOf(status, outcome) {
  const key = `${outcome} ${status}`;
  if (!states.has(key)) {
    const line = [...byId("statuses").children].find(
      ({ dataset }) => (dataset.status ?? status) === status && (dataset.outcome ?? outcome) === outcome);
    const label = fill(line.dataset.label ?? "$status", { status });
    states.set(key, { key, outcome, label, mark: line.dataset.mark, meaning: line.textContent, count: 0 });
  }
  return states.get(key);
}

const findingsByPackage = new Map();
for (const finding of document.querySelectorAll("#findings li:not([data-severity=known])"))
  addTo(findingsByPackage, finding.dataset.package, finding);

const rows = data.rows.map(([name, packageName]) => ({
  name,
  searched: `${name} ${packageName}`.toLowerCase(),
  findings: findingsByPackage.get(packageName) ?? [],
}));
// Rows with something wrong come first.
const rankOf = (outcome) => OUTCOMES.indexOf(outcome);
for (const row of rows) {
  const severity = row.findings[0]?.dataset.severity;
  row.rank = rankOf(severity === "error" ? "failed" : severity ? "warned" : "passed");
}
const targets = data.targets.map((names) => names.filter((name) => name !== null));
const cells = data.cells.map(([row, target, state, reason, log]) => {
  const [status, outcome] = data.states[state];
  const isWarned = outcome === "passed" && data.reasons[reason] && byId("statuses").querySelector("[data-outcome=warned]");
  const cell = { row: rows[row], target: targets[target], reason: data.reasons[reason], log };
  cell.state = stateOf(status, isWarned ? "warned" : outcome);
  cell.state.count++;
  cell.row.rank = Math.min(cell.row.rank, rankOf(cell.state.outcome));
  return cell;
});

// The filters

let cause = null; // {heading, cells}, while only one cause's cells are shown

function filteredCells() {
  const words = filters.package.value.toLowerCase().split(/[\s,]+/).filter(Boolean);
  const status = filters.status.value;
  const wanted = AXES.map((axis) => filters[axis].value);
  const fitRows = new Set(rows.filter((row) => !words.length || words.some((word) => row.searched.includes(word))));
  // As on the command line, choosing a family keeps the cells that have none.
  const fitTargets = new Set(targets.filter((target) => target.every((name, i) => !wanted[i] || wanted[i] === name)));
  const isGood = (cell) => ["passed", "skipped"].includes(cell.state.outcome) && !cell.row.findings.length;
  const hasStatus = (cell) => !status || (status === "problems" ? !isGood(cell) : cell.state.key === status);
  return cells.filter(
    (cell) => fitRows.has(cell.row) && fitTargets.has(cell.target) && hasStatus(cell) && (!cause || cause.cells.has(cell)));
}

function makeMark(state) {
  const mark = make("span", "mark", state.mark);
  mark.dataset.outcome = state.outcome;
  return mark;
}

function setUpFilters() {
  AXES.forEach((axis, i) => {
    const names = new Set(targets.map((target) => target[i]).filter(Boolean));
    for (const name of names) filters[axis].add(new Option(name, name));
    filters[axis].parentElement.hidden = names.size < 2;
  });
  const worstFirst = (a, b) => rankOf(a.outcome) - rankOf(b.outcome);
  for (const state of [...states.values()].sort(worstFirst)) {
    filters.status.add(new Option(`${state.label} (${state.count})`, state.key));
    const item = make("li", "");
    item.title = state.meaning;
    item.append(makeMark(state), ` ${state.label} `, make("span", "aside", state.count));
    byId("legend").append(item);
  }
  filters.addEventListener("input", draw);
  filters.addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => showOnly(null));
}

function showOnly(newCause) {
  cause = newCause;
  filters.reset();
  draw();
}

const causesByCell = new Map();

function setUpCauses() {
  for (const card of document.querySelectorAll(".cause")) {
    const own = new Set(data.causes[card.dataset.number].map((place) => cells[place]));
    const button = card.querySelector("button");
    button.textContent = fill(own.size === 1 ? button.dataset.one : button.dataset.text, { count: own.size });
    button.hidden = !own.size;
    if (card.querySelector(".consequence")) for (const cell of own) addTo(causesByCell, cell, card);
    button.addEventListener("click", () => {
      showOnly({ heading: card.querySelector("h3").textContent, cells: own });
      byId("cells").scrollIntoView();
      moveTo(lines[0][0]);
    });
  }
}

// The grid

let lines = []; // for each row that is shown, its squares from left to right
let current = null; // the square that the Tab key comes to
let column = 0; // which Up and Down keep to, also through a square that spans several

// Targets form a tree, whose leaves are the columns. A cell with no MPI, or no compiler either,
// spans all the columns below its node.
function layOutColumns(shownTargets) {
  const root = { children: new Map() };
  const nodes = new Map();
  for (const target of targets.filter((target) => shownTargets.has(target))) {
    let node = root;
    for (const name of target) {
      if (!node.children.has(name)) node.children.set(name, { name, children: new Map() });
      node = node.children.get(name);
    }
    nodes.set(target, node);
  }
  const levels = [];
  let count = 0;
  (function place(parent, depth) {
    for (const node of parent.children.values()) {
      node.first = count;
      if (node.children.size) place(node, depth + 1);
      else count++;
      node.span = count - node.first;
      (levels[depth] ??= []).push(node);
    }
  })(root, 0);
  return { nodes, levels, count };
}

function makeRow(className, ...children) {
  const row = make("div", className);
  row.setAttribute("role", "row");
  row.append(...children);
  return row;
}

function placeIn(element, role, node) {
  element.setAttribute("role", role);
  element.setAttribute("aria-colindex", node.first + 2);
  element.setAttribute("aria-colspan", node.span);
  element.style.gridColumn = `${node.first + 2} / span ${node.span}`;
  return element;
}

function makeHead(levels, columnWidth) {
  const head = make("div", "head");
  head.setAttribute("role", "rowgroup");
  for (const level of levels) {
    const isNarrow = level.some((node) => node.name.length * LETTER_WIDTH > node.span * columnWidth);
    const labels = level.map((node) => {
      const label = placeIn(make("div", "label"), "columnheader", node);
      label.append(make("span", "", node.name));
      return label;
    });
    head.append(makeRow(isNarrow ? "row upright" : "row", make("div", "name"), ...labels));
  }
  return head;
}

function makeName(row) {
  const name = make("div", "name");
  name.setAttribute("role", "rowheader");
  name.title = row.name;
  name.append(make("span", "", row.name));
  if (row.findings.length) {
    const { severity } = row.findings[0].dataset;
    const words = byId("statuses").dataset;
    name.append(make("span", `lint ${severity}`, severity === "error" ? words.lintError : words.lintWarning));
  }
  return name;
}

// Cloning is much quicker than making each square anew.
function makeSquare(cell, node) {
  node.models ??= new Map();
  if (!node.models.has(cell.state)) {
    const model = placeIn(makeMark(cell.state), "gridcell", node);
    model.title = `${cell.target.join(" ")}: ${cell.state.label}`;
    model.setAttribute("aria-label", model.title);
    node.models.set(cell.state, model);
  }
  return Object.assign(node.models.get(cell.state).cloneNode(true), { cell, node });
}

function draw() {
  const shown = filteredCells();
  const { nodes, levels, count } = layOutColumns(new Set(shown.map((cell) => cell.target)));
  const byRow = new Map();
  for (const cell of shown) addTo(byRow, cell.row, makeSquare(cell, nodes.get(cell.target)));
  lines = [...byRow.keys()]
    .sort((a, b) => a.rank - b.rank)
    .map((row) => byRow.get(row).sort((a, b) => a.node.first - b.node.first));
  closeReason();
  grid.style.setProperty("--columns", count);
  const columnWidth = Math.max(28, Math.min(96, Math.floor(Math.min(600, innerWidth - 180) / count)));
  grid.style.setProperty("--column", `${columnWidth}px`);
  grid.replaceChildren(makeHead(levels, columnWidth));
  for (const line of lines) grid.append(makeRow("row body", makeName(line[0].cell.row), ...line));
  current = lines[0]?.[0];
  if (current) current.tabIndex = 0;
  column = current?.node.first;
  byId("scroller").hidden = !shown.length;
  byId("nothing").hidden = shown.length > 0;
  const words = byId("shown").dataset;
  byId("shown").textContent = fill(cause ? words.cause : words.text, {
    shown: shown.length, all: cells.length, cause: cause?.heading,
  });
}

function moveTo(square) {
  const before = current;
  current = square;
  if (column < square.node.first || column >= square.node.first + square.node.span) column = square.node.first;
  square.tabIndex = 0;
  square.focus({ preventScroll: true });
  if (before !== square) before.removeAttribute("tabindex");
  if (!panel.hidden) showReason(square.cell);
  byId("scroller").style.scrollPaddingTop = `${grid.firstChild.offsetHeight + 4}px`;
  square.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function squareAfterKey(event) {
  const y = lines.findIndex((line) => line.includes(current));
  const x = lines[y].indexOf(current);
  const down = (steps) => {
    const line = lines[Math.max(0, Math.min(lines.length - 1, y + steps))];
    return line.findLast((square) => square.node.first <= column) ?? line[0];
  };
  switch (event.key) {
    case "ArrowLeft": return lines[y][x - 1] ?? current;
    case "ArrowRight": return lines[y][x + 1] ?? current;
    case "ArrowUp": return down(-1);
    case "ArrowDown": return down(1);
    case "PageUp": return down(-15);
    case "PageDown": return down(15);
    case "Home": return lines[event.ctrlKey ? 0 : y][0];
    case "End": return lines.at(event.ctrlKey ? -1 : y).at(-1);
    default: return null;
  }
}

// A cell's reason

// So that it never covers the chosen square, or the end of the page.
function makeRoomForPanel() {
  const height = panel.hidden ? "" : `${panel.offsetHeight + 8}px`;
  document.documentElement.style.scrollPaddingBottom = document.body.style.marginBottom = height;
}

// A cell that only follows another's failure does not say why that one fails.
function originsOf(cell) {
  return (causesByCell.get(cell) ?? [])
    .filter((card) => !cell.reason.includes(card.querySelector("pre").textContent))
    .map((card) => {
      const copy = card.cloneNode(true);
      for (const extra of copy.querySelectorAll("button, .consequence")) extra.remove();
      return copy;
    });
}

function showReason(cell) {
  const part = (selector) => panel.querySelector(selector);
  part(".mark").textContent = cell.state.mark;
  part(".mark").dataset.outcome = cell.state.outcome;
  part(".name").textContent = cell.row.name;
  part(".target").textContent = cell.target.join(" · ");
  part(".status").textContent = cell.state.label;
  part(".meaning").textContent = cell.state.meaning;
  part("pre").textContent = cell.reason;
  part(".origins").replaceChildren(...originsOf(cell));
  part(".findings").replaceChildren(...cell.row.findings.map((finding) => finding.cloneNode(true)));
  part(".log").hidden = !/^https?:\/\//i.test(cell.log ?? "");
  if (part(".log").hidden) part(".log").removeAttribute("href");
  else part(".log").href = cell.log;
  makeRoomForPanel();
}

function openReason(square) {
  panel.hidden = false;
  moveTo(square);
}

function closeReason() {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  makeRoomForPanel();
  if (hadFocus) current.focus();
}

function setUpKeysAndClicks() {
  grid.addEventListener("click", (event) => event.target.cell && openReason(event.target));
  grid.addEventListener("keydown", (event) => {
    const opens = event.key === "Enter" || event.key === " ";
    const square = opens ? current : squareAfterKey(event);
    if (!square || event.altKey || event.metaKey) return;
    event.preventDefault();
    (opens ? openReason : moveTo)(square);
  });
  panel.querySelector(".close").addEventListener("click", closeReason);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeReason();
    if (event.key === "/" && event.target !== filters.package && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      filters.package.focus();
    }
  });
}

const longestName = rows.reduce((most, row) => Math.max(most, row.name.length + (row.findings.length ? 7 : 0)), 8);
byId("scroller").style.setProperty("--letters", longestName);
setUpFilters();
setUpCauses();
setUpKeysAndClicks();
draw();
filters.hidden = byId("keys").hidden = false;
byId("no-script").hidden = true;
