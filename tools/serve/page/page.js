// The explorer. The address holds the position, and everything else is drawn from it.

/** @typedef {Record<string, string | number>} Position */
/** @typedef {{solved: number, total: number}} Chance */
/** @typedef {Chance & {bag: string, held: string}} State */
/** @typedef {Chance & {piece: ?string, hold: boolean, field: string, after: Position}} Move */
/** @typedef {{field: string, fumen: string, queues: number}} Solution */
/** @typedef {{field: string, fumen: ?string, lines?: number, to_go?: number, problem?: string}} Field */

const PIECES = "IJLOSTZ";
const WIDTH = 10;
const MAX_LINES = 12;
const EMPTY_ROW = "_".repeat(WIDTH);

let pending = new AbortController();
/** @type {?string} What a drag across the board paints. */
let paint = null;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} name */
function setting(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

/** @param {Position} changes */
function queryWith(changes) {
  const query = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, `${value}`);
    else query.delete(name);
  }
  return query.toString().replaceAll("%2F", "/");
}

/** @param {Position} changes */
function go(changes) {
  location.hash = queryWith(changes);
}

/**
 * @param {string} path
 * @param {Position} changes
 */
async function ask(path, changes = {}) {
  const response = await fetch(`api/${path}?${queryWith(changes)}`, { signal: pending.signal });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {Chance} chance */
function percent({ solved, total }) {
  // Rounding must not turn a near miss into certainty, either way.
  const share = Math.min(Math.max((100 * solved) / total, 0.01), 99.99);
  return solved === total ? "100%" : solved === 0 ? "0%" : `${share.toFixed(2)}%`;
}

/** @param {Chance} chance */
function fraction({ solved, total }) {
  return `${solved.toLocaleString("en")} of ${total.toLocaleString("en")}`;
}

/** @param {string} text */
function note(text) {
  return make("p", { class: "note" }, text);
}

/**
 * @param {string} field
 * @param {number} height
 */
function cellsOf(field, height) {
  const cells = field === "-" ? "" : field.replaceAll("/", "");
  return [...cells.padStart(height * WIDTH, "_")];
}

/**
 * @param {string} field
 * @param {number} height
 */
function picture(field, height) {
  const cells = cellsOf(field, height).map((colour) => make("i", { "data-colour": colour }));
  return make("div", { class: "picture" }, ...cells);
}

/** @param {Field} field */
function drawBoard({ field, lines }) {
  const height = lines ?? (Number(setting("lines")) || 4);
  const cells = cellsOf(field, Math.max(height, 4));
  const buttons = cells.map((colour, index) => {
    const y = Math.floor((cells.length - 1 - index) / WIDTH);
    return make("button", {
      "data-colour": colour,
      "aria-label": `Column ${(index % WIDTH) + 1}, row ${y + 1}`,
      "aria-pressed": colour !== "_",
      class: y < height ? "" : "above",
    });
  });
  const focused = [...byId("board").children].findIndex((cell) => cell.matches(":focus"));
  byId("board").replaceChildren(...buttons);
  buttons[focused]?.focus();
}

/** @param {?EventTarget} target */
function paintCell(target) {
  if (!(target instanceof HTMLButtonElement) || target.parentElement !== byId("board")) return;
  paint ??= target.dataset.colour === "_" ? "X" : "_";
  target.dataset.colour = paint;
}

function finishPainting() {
  if (paint === null) return;
  paint = null;
  const cells = [...byId("board").children].map((cell) => cell.getAttribute("data-colour"));
  const rows = [...(cells.join("").match(/.{10}/g) ?? [])];
  while (rows[0] === EMPTY_ROW) rows.shift();
  go({ field: rows.join("/"), page: "" });
}

/**
 * @param {string} id
 * @param {string} letters
 * @param {string} pressed
 * @param {(letter: string) => void} choose
 */
function drawPieces(id, letters, pressed, choose) {
  const buttons = [...letters].map((letter) => {
    const attributes = { "data-colour": letter, "aria-pressed": pressed.includes(letter) };
    const button = make("button", attributes, letter);
    button.addEventListener("click", () => choose(letter));
    return button;
  });
  byId(id).replaceChildren(...buttons);
}

function currentState() {
  const letters = setting("bag").toUpperCase();
  const bag = [...PIECES].filter((piece) => letters.includes(piece)).join("") || PIECES;
  const held = setting("held").toUpperCase() || "-";
  return { bag, held, next: setting("next").toUpperCase() || bag[0] };
}

function drawControls() {
  const { bag, held, next } = currentState();
  drawPieces("bag", PIECES, bag, (letter) =>
    go({ bag: bag.includes(letter) ? bag.replace(letter, "") : bag + letter, next: "" }),
  );
  drawPieces("held", `${PIECES}-`, held, (letter) => go({ held: letter }));
  drawPieces("current", bag, next[0], (letter) => go({ next: letter }));
  byId("next").value = setting("next");
  byId("lines").value = setting("lines");
  byId("rules").value = setting("rules") || (byId("rules").firstChild?.textContent ?? "");
}

/** @param {Field} field */
async function chanceView({ lines, to_go }) {
  /** @type {Chance} */
  const chance = await ask("potential");
  const words = `${fraction(chance)} deals from this bag clear ${lines} lines. Pieces to go: ${to_go}.`;
  return [make("strong", {}, percent(chance)), note(words)];
}

/** @param {Move} move */
function moveCard(move) {
  const { after } = move;
  const height = Math.max(4, Number(after.lines));
  const name = move.piece ? `${move.hold ? "hold, " : ""}${move.piece}` : "hold";
  const href = `#${queryWith({ ...after, page: "" })}`;
  return make(
    "a",
    { href, class: move.solved ? "card" : "card lost", title: fraction(move) },
    picture(move.field, height),
    make("div", {}, make("b", {}, percent(move)), make("small", {}, name)),
    make("meter", { max: move.total, value: move.solved }),
  );
}

async function movesView() {
  /** @type {{moves: Move[], see?: number}} */
  const { moves, see } = await ask("moves", { next: currentState().next });
  if (!moves.length) return [note("No piece at hand fits.")];
  const meaning = see
    ? `The chance with best play after each move, always seeing ${see} pieces.`
    : "The chance after each move, for a player who then learns the whole queue.";
  return [note(meaning), make("div", { class: "gallery" }, ...moves.map(moveCard))];
}

/** @param {State} state */
function spreadCell(state) {
  const { bag, held } = state;
  const share = state.solved / state.total;
  const title = `Bag ${bag}, hold ${held}: ${percent(state)} (${fraction(state)})`;
  const link = make("a", { href: `#${queryWith({ bag, held, next: "" })}`, title, tabindex: -1 });
  link.style.background = share ? `hsl(${265 - 205 * share} 62% ${28 + 32 * share}%)` : "#101216";
  const current = currentState();
  if (bag === current.bag && held === current.held) link.setAttribute("aria-current", "true");
  return make("td", {}, link);
}

async function spreadView() {
  /** @type {{states: State[]}} */
  const { states } = await ask("spread");
  states.sort((a, b) => a.bag.length - b.bag.length || a.bag.localeCompare(b.bag));
  /** @param {string} held */
  const holding = (held) => states.filter((state) => state.held === held);
  const sizes = [...PIECES].map((_, index) => {
    const colspan = holding("-").filter(({ bag }) => bag.length === index + 1).length;
    return make("th", { colspan }, `${index + 1}`);
  });
  const rows = [...`${PIECES}-`].map((held) => {
    const heading = make("th", { scope: "row", "data-colour": held }, held);
    return make("tr", {}, heading, ...holding(held).map(spreadCell));
  });
  return [
    make("table", {}, make("tr", {}, make("th", {}, "Hold"), ...sizes), ...rows),
    note("Bags by the number of pieces left. Black is 0%, blue is low and yellow is 100%."),
  ];
}

async function solutionsView() {
  /** @type {Chance & {solutions: Solution[], unique: ?number}} */
  const answer = await ask("solutions");
  const { solutions, unique, total } = answer;
  if (!solutions.length) return [note("There is no perfect clear with these pieces.")];
  const cards = solutions.map(({ field, fumen, queues }) => {
    const href = `https://fumen.zui.jp/?${fumen}`;
    const share = make("b", {}, percent({ solved: queues, total }));
    const caption = make("div", {}, share, make("small", {}, "served"));
    return make("a", { class: "card", href, rel: "noreferrer" }, picture(field, 1), caption);
  });
  const shown = unique && unique > cards.length ? `; the best ${cards.length} are shown` : "";
  const summary = unique
    ? `${unique} in all, which serve ${fraction(answer)} queues${shown}.`
    : "One for this queue.";
  return [note(summary), make("div", { class: "gallery" }, ...cards)];
}

/** @type {Record<string, (field: Field) => Promise<HTMLElement[]>>} */
const VIEWS = { chance: chanceView, moves: movesView, spread: spreadView, solutions: solutionsView };

/** @param {unknown} failure */
function messageOf(failure) {
  return failure instanceof Error ? failure.message : `${failure}`;
}

/**
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function show(id, ...children) {
  byId(id).replaceChildren(...children);
  byId(id).setAttribute("aria-busy", "false");
}

async function render() {
  // Dropping the old requests is what stops their searches in the server.
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  drawControls();
  for (const id of Object.keys(VIEWS)) byId(id).setAttribute("aria-busy", "true");
  /** @type {Field} */
  const field = await ask("field").catch((failure) => ({ problem: messageOf(failure) }));
  if (signal.aborted) return;
  if (field.field || !byId("board").childElementCount) drawBoard({ ...field, field: field.field ?? "-" });
  if (field.field) byId("field").value = field.field === "-" ? "" : (field.fumen ?? field.field);
  byId("problem").textContent = field.problem ?? "";
  for (const [id, view] of Object.entries(VIEWS)) {
    if (field.problem) show(id);
    else
      view(field)
        .catch((failure) => [make("p", { class: "error" }, messageOf(failure))])
        .then((children) => signal.aborted || show(id, ...children));
  }
}

function listen() {
  const board = byId("board");
  board.addEventListener("pointerdown", (event) => paintCell(event.target));
  board.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (paint !== null) paintCell(document.elementFromPoint(clientX, clientY));
  });
  board.addEventListener("click", (event) => {
    const fromKeyboard = event.detail === 0;
    if (fromKeyboard) paintCell(event.target);
    finishPainting();
  });
  addEventListener("pointerup", finishPainting);
  addEventListener("hashchange", render);
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = byId("field").value.trim();
    // The server takes a space in a fumen for a '+'.
    go({ field: /1\d\d(@|%40)/.test(text) ? text.replace(/\s/g, "") : text, lines: "", page: "" });
  });
  byId("clear").addEventListener("click", () => go({ field: "", lines: "", page: "" }));
  for (const name of ["next", "rules", "lines"]) {
    byId(name).addEventListener("change", () => go({ [name]: byId(name).value }));
  }
}

async function start() {
  /** @type {{rule_sets: string[]}} */
  const { rule_sets } = await (await fetch("api/status")).json();
  byId("rules").append(...rule_sets.map((name) => new Option(name)));
  byId("lines").append(new Option("lines: automatic", ""));
  for (let lines = 1; lines <= MAX_LINES; lines++) {
    byId("lines").append(new Option(`lines: ${lines}`, `${lines}`));
  }
  listen();
  await render();
}

start();
