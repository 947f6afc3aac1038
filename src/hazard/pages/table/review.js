/** @import { Session } from "./session.js" */
/** @import { ReviewReply, Split } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { bestWords, keepScore } from "../shared/scores.js";
import { row, table } from "../shared/tables.js";

/**
 * @param {Pick<Session, "tokens" | "prose">} session
 * @param {ReviewReply} review
 */
export function details(session, { players, has_fees: hasFees, footnote, swings, challenge }) {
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
  return [
    ...section("The costliest decisions", challenge?.mistakes ?? []),
    table(["Player", "Net", "Luck", "Choices", hasFees && "Fees"], rows),
    el("p", { class: "aside" }, footnote),
    ...section("The throws that swung the game", swings),
  ];
}

/**
 * Lead the ending with a sentence of review, and keep a challenge's score. Says if it could.
 * @param {Session} session
 */
export async function showReview(session) {
  /** @type {ReviewReply | null} */
  const review = await api("GET", `${session.path}/review`).catch(() => null);
  if (!review) return false;
  const own = review.players.filter(({ name }) => session.tokens.has(name));
  const words = [own.length === 1 ? own[0].sentence : review.sentence];
  const name = session.about.challenge?.name;
  if (name && own.length && review.challenge?.score != null) {
    keepScore(name, { score: review.challenge.score, hinted: review.challenge.hinted });
    words.push(`${bestWords(name)}.`);
  }
  const score = review.challenge?.score;
  const badge = score == null ? "" : el("b", { class: "score", "aria-hidden": true }, score);
  byId("verdict").replaceChildren(badge, ...session.prose(words.join(" ")));
  byId("review-text").replaceChildren(...details(session, review));
  byId("review").hidden = session.state.round < 2;
  byId("review").toggleAttribute("open", Boolean(name));
  return true;
}
