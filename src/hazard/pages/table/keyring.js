/** @import { Leaver, Presence } from "../shared/replies.js" */
import { loadKeys, saveKeys, visitedTables } from "../shared/keys.js";
import { MOST_TOKENS } from "../shared/seating.js";

/** The tokens of this device that are good at one table. Only the table can say which those are. */
export class Keyring {
  /** @type {Map<string, string>} each seat's token, by its player's name */
  seats = new Map();
  /** @type {string | null} */
  host = null;
  /** @type {Leaver[]} those who played on this device, and have left */
  left = [];

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /** The tokens to show: this table's, then others', since a rematch takes those of its game. */
  candidates() {
    const own = loadKeys(this.id);
    const isNew = !own.host && !Object.keys(own.seats).length;
    const tokens = (isNew ? visitedTables() : [own]).flatMap(({ host, seats }) => [
      ...(host ? [host] : []),
      ...Object.values(seats).reverse(),
    ]);
    return [...new Set([...this.seats.values(), ...tokens])].slice(0, MOST_TOKENS);
  }

  /**
   * @param {string[]} shown
   * @param {Presence} answer
   */
  learn(shown, { seats, host_token, left }) {
    this.left = left;
    this.seats = new Map(shown.flatMap((token, at) => (seats[at] ? [[seats[at], token]] : [])));
    this.host = host_token === null ? null : shown[host_token];
    const stored = loadKeys(this.id);
    const news = [...this.seats].filter(([name]) => !stored.seats[name]);
    if (news.length || (this.host && !stored.host)) {
      saveKeys(this.id, { seats: Object.fromEntries(news), host: stored.host ?? this.host });
    }
  }
}
