// My games: the tables that this device has a seat at.
/** @import { ReviewReply, TableReply } from "../shared/replies.js" */
import { ApiError, address, api, app } from "../shared/api.js";
import { byId, el, sentence } from "../shared/dom.js";
import {
  forgetKeys,
  LESSON,
  loadKeys,
  saveKeys,
  summaryOf,
  visitedTables,
} from "../shared/keys.js";
import { render } from "../shared/render.js";
import { scoreWords } from "../shared/scores.js";

/** @typedef {ReturnType<typeof visitedTables>[0]} Game */

const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" }).format;
const UNFINISHED =
  "This game is not over. If this device forgets your seat, the game goes on without you.";
/** Marks the button that takes the focus when it appears. */
const FIRST = { "data-first": "" };
/** @param {string} id */
const pathOf = (id) => `/api/tables/${encodeURIComponent(id)}`;

/** @type {Map<string, Game>} Deleted games keep their rows until the page is left. */
const deleted = new Map();
/** @type {Set<string>} Games that the server or the app says it does not have. */
const missing = new Set();
/** @type {Set<string>} The rows whose attempts are shown. */
const unfolded = new Set();
/** The row that is warning of a seat about to be lost. */
let warning = "";

/** A table where nobody ever got a seat is not worth going back to. */
export const myGames = () =>
  visitedTables().filter(
    ({ kind, title, seats }) => kind !== LESSON && (title || Object.keys(seats).length),
  );

/** @param {Game} game */
function outcome({ id, finished, result, score }) {
  if (missing.has(id)) return "This game is no longer there.";
  if (!finished) return "In play";
  return score ? `${result} Score:\u00a0${scoreWords(score)}.` : result || "Finished";
}

/**
 * @param {Game} game
 * @param {boolean} isNested under its challenge, which need not be named again
 */
function link(game, isNested) {
  const { id, kind, title, challenge, players, seats, visited, finished, round } = game;
  const names = challenge ? [] : players.length ? players : Object.keys(seats);
  const rounds = finished ? `${round}\u00a0round${round === 1 ? "" : "s"}` : `Round\u00a0${round}`;
  return el(
    "a",
    { href: address(`/t/${encodeURIComponent(id)}`) },
    el("b", {}, isNested ? "Attempt" : (kind ?? "A table")),
    !isNested && el("span", {}, title),
    el(
      "span",
      { class: "hint" },
      ...names.map((name, at) => [at ? ", " : "", el("bdi", {}, name)]),
    ),
    el("span", { class: "hint" }, when(visited), kind && ` · ${rounds}`),
    el("span", { class: "outcome" }, outcome(game)),
  );
}

/**
 * Delete games or bring them back, and then give the focus to the button that reverses it.
 * @param {string} key of their row
 * @param {Game[]} games
 * @param {(game: Game) => Promise<void>} change
 */
async function act(key, games, change) {
  warning = byId("games-fault").textContent = "";
  try {
    for (const game of games) await change(game);
  } catch (error) {
    byId("games-fault").textContent = sentence(error);
  }
  draw(key);
}

/** @param {Game} game */
async function remove({ id, kind }) {
  if (app) await api("DELETE", pathOf(id));
  if (kind !== LESSON && !deleted.has(id)) deleted.set(id, { id, ...loadKeys(id) });
  forgetKeys(id);
}

/** @param {Game} game */
async function bringBack({ id, ...keys }) {
  if (app) await api("POST", `${pathOf(id)}/undelete`);
  saveKeys(id, keys);
  deleted.delete(id);
}

/** @type {(label: string, onclick: () => unknown, more?: Record<string, string>) => Element} */
const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);

/**
 * A row for one game, or for all the attempts at a challenge, latest first. Nothing takes the place
 * of its Delete, so a double tap does no more than one.
 * @param {string} key
 * @param {Game[]} games
 * @returns {Element}
 */
function row(key, games, isNested = false) {
  const kept = games.filter(({ id }) => !deleted.has(id));
  const [gone, many] = [!kept.length, games.length > 1];
  const losesSeat = !app && kept.some(({ id, finished }) => !finished && !missing.has(id));
  /** @param {string} row */
  function warn(row) {
    warning = row;
    draw(key);
  }
  function fold() {
    if (!unfolded.delete(key)) unfolded.add(key);
    draw();
  }
  const erase = () => act(key, kept, remove);
  const undo = () => act(key, games, bringBack);
  const isOpen = unfolded.has(key);
  const count = `${kept.length} ${kept.length === 1 ? "attempt" : "attempts"}`;
  return el(
    "li",
    { "data-key": key, class: gone && "gone" },
    link(kept[0] ?? games[0], isNested),
    button(many ? "Delete all" : "Delete", losesSeat ? () => warn(key) : erase, {
      class: "delete plain",
    }),
    gone &&
      el("p", { class: "undo" }, app ? "Deleted." : "Forgotten.", button("Undo", undo, FIRST)),
    warning === key &&
      el(
        "div",
        { class: "warning", role: "alert" },
        el("p", { class: "fault" }, UNFINISHED),
        button("Keep it", () => warn(""), FIRST),
        button("Forget my seat", erase),
      ),
    many && button(count, fold, { class: "fold plain", "aria-expanded": `${isOpen}` }),
    many && isOpen && el("ul", {}, ...games.map((game) => row(game.id, [game], true))),
  );
}

/** @param {string} [focused] the row that has just been used */
function draw(focused) {
  const games = [...myGames().filter(({ id }) => !deleted.has(id)), ...deleted.values()];
  /** @type {Map<string, Game[]>} */
  const rows = new Map();
  for (const game of games.sort((a, b) => b.visited - a.visited || a.id.localeCompare(b.id))) {
    const key = game.challenge || game.id;
    rows.set(key, [...(rows.get(key) ?? []), game]);
  }
  render(byId("game-list"), ...[...rows].map(([key, games]) => row(key, games)));
  byId("games").hidden = !rows.size;
  const used = focused && document.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (!used) return;
  const next = used.querySelector(":scope > :not(ul) > [data-first]") ?? used.querySelector("a");
  if (next instanceof HTMLElement) next.focus();
}

/** @param {Game} game whose summary may be behind the table's, or from an earlier release */
async function refresh({ id }) {
  /** @type {TableReply} */
  const table = await api("GET", pathOf(id));
  /** @type {ReviewReply | null} */
  const review = table.challenge && table.reckoning && (await api("GET", `${pathOf(id)}/review`));
  const { score = null, hinted = false } = review?.challenge ?? {};
  const scored = review && { score: score === null ? null : { score, hinted } };
  const { visited } = loadKeys(id);
  if (visited) saveKeys(id, { ...summaryOf(table.about, table), ...scored, visited });
}

/** List this device's games, and then find out what has become of them. */
export async function showGames() {
  deleted.clear();
  missing.clear();
  draw();
  // A lesson that cannot be cleared away now will be next time.
  for (const game of visitedTables()) if (game.kind === LESSON) remove(game).catch(() => null);
  for (const game of myGames()) {
    const isScored = !game.challenge || game.score !== undefined;
    if (deleted.has(game.id) || (game.finished && game.kind && isScored)) continue;
    await refresh(game).catch((error) => {
      const isMissing = error instanceof ApiError && error.code === "no-table";
      if (isMissing && !deleted.has(game.id)) missing.add(game.id);
    });
    draw();
  }
}
