/** @import { Session } from "./session.js" */
/** @import { ReviewReply, Split } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { bestWords, keepScore } from "../shared/scores.js";
import { row, table } from "../shared/tables.js";
import { practice } from "./practice.js";

/** @type {ReviewReply | null | undefined} */
let drawn;

/**
 * @param {Pick<Session, "tokens" | "prose">} session
 * @param {ReviewReply} review
 */
export function details(session, { players, has_fees: hasFees, footnote, swings, challenge }) {
  if (!players.length) return [];
  const own = players.filter(({ name }) => session.tokens.has(name));
  /** @type {(split: Split, look?: string) => HTMLElement} */
  const line = ({ name, net, luck, choices, fees }, look) =>
    row([el("bdi", {}, name), net, luck, choices, hasFees && fees], look);
  const rows = players.flatMap((player) => [
    line(player),
    ...(own.includes(player) ? player.kinds.map((kind) => line(kind, "kind")) : []),
  ]);
  /** @type {(title: string, lines: string[]) => HTMLElement[]} */
  const section = (title, lines) =>
    lines.length
      ? [el("h3", {}, title), ...lines.map((line) => el("p", {}, session.prose(line)))]
      : [];
  const problems = challenge?.practice.map(practice) ?? [];
  return [
    ...(problems.length ? [el("h3", {}, "The costliest decisions"), ...problems] : []),
    table(["Player", "Net", "Luck", "Choices", hasFees && "Fees"], rows),
    el("p", { class: "hint" }, footnote),
    ...section("The throws that swung the game", swings),
  ];
}

/**
 * A sentence of review. A challenge's score is kept first, as it may be the best that is named.
 * @param {Session} session
 * @param {ReviewReply} review
 */
function verdict(session, { players, sentence, challenge }) {
  const own = players.filter(({ name }) => session.tokens.has(name));
  const words = [own.length === 1 ? own[0].sentence : sentence];
  const [name, score] = [session.about.challenge?.name, challenge?.score];
  if (name && own.length && challenge && score != null) {
    keepScore(name, { score, hinted: challenge.hinted });
    words.push(`${bestWords(name)}.`);
  }
  const badge = score != null && el("b", { class: "score", "aria-hidden": true }, score);
  return [badge, ...session.prose(words.join(" "))];
}

/** On plain http there is no clipboard API. If this fails too, the line is left selected. */
function copyDailyLine() {
  getSelection()?.selectAllChildren(byId("daily-line"));
  byId("copy-daily").textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
}

/**
 * @param {Session} session
 * @param {ReviewReply | null | undefined} review of the finished game, if it has come
 */
export function drawReview(session, review) {
  render(byId("verdict"), review && verdict(session, review));
  render(byId("daily-line"), review?.challenge?.daily_line);
  byId("daily").hidden = !review?.challenge?.daily_line;
  byId("copy-daily").onclick = copyDailyLine;
  if (review !== drawn)
    byId("review-text").replaceChildren(...(review ? details(session, review) : []));
  drawn = review;
  const isEarly = session.state.round < 2 && !review?.challenge?.practice.length;
  byId("review").hidden = isEarly || !review?.players.length;
}
