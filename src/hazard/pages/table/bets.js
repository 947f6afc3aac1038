/** @import { Session } from "./session.js" */
/** @import { SideBet } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { may } from "./session.js";
import { dialog, rows } from "./widgets.js";

/** @type {Record<string, string>} */
const KINDS = {
  stake: "stake",
  cover: "cover",
  raise: "raise",
  "raise-cover": "cover of the raise",
};

/**
 * @param {Session} session
 * @param {string} player
 * @param {string} move
 */
export async function moveAndClose(session, player, move) {
  if (await session.move(player, move)) dialog("side").close();
}

/**
 * @param {Session} session
 * @param {SideBet} offer
 * @param {number} row
 */
function offerRow(session, { number, player, taker, words }, row) {
  const actions = session.mine.flatMap((seat) =>
    Object.entries({ take: "Take", cancel: "Cancel" })
      .filter(([verb]) => may(seat, verb, number))
      .map(([verb, word]) => ({
        key: `${verb} ${seat.name}`,
        label: `${word} offer ${number}${session.mine.length > 1 ? ` as ${seat.name}` : ""}`,
        costs: verb === "take" ? `offer ${number} in row ${row}` : undefined,
        run: session.busy ? null : () => moveAndClose(session, seat.name, `${verb} ${number}`),
      })),
  );
  const text = `${player}: ${words}. ${taker ? `Taken by ${taker}.` : ""}`;
  return { key: String(number), text: session.prose(text), actions };
}

/**
 * Every bet on the table with what it stands to win, and the side bets.
 * @param {Session} session
 */
export function mountBets(session) {
  return () => {
    const { state, money } = session;
    byId("bets-panel").hidden = byId("odds-panel").hidden = Boolean(state.reckoning);
    const lines = state.bets.map((bet) =>
      el(
        "li",
        { class: bet.backs_caster ? "for" : "against" },
        el(
          "span",
          {},
          el("bdi", {}, bet.player),
          session.prose(`: ${KINDS[bet.kind]}, ${money(bet.amount)}`),
        ),
        el(
          "b",
          {},
          bet.wins
            ? `to ${bet.wins > 0 ? "win" : "lose"} ${money(Math.abs(bet.wins))}`
            : "not covered",
        ),
      ),
    );
    const bare = !lines.length && !state.offers.length;
    render(byId("bets"), bare ? el("li", {}, "Nothing is staked.") : lines);
    const offers = () => state.offers.map((offer, row) => offerRow(session, offer, row));
    const none = { key: "none", text: ["Nobody has offered one."], actions: [] };
    rows(byId("offers"), offers());
    rows(byId("side-offers"), state.offers.length ? offers() : [none]);
  };
}
