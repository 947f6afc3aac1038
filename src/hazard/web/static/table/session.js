/** @import { Seat, Snapshot } from "../shared/replies.js" */
/** @import { Sized } from "../shared/messages.js" */
import { ApiError, api } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { loadKeys, saveKeys } from "../shared/keys.js";
import { gain, money } from "../shared/money.js";
import { complain, pause } from "./widgets.js";

const ATTEMPTS = 4;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * @param {Seat | undefined} seat
 * @param {string} verb
 * @param {number} [argument]
 */
export const may = (seat, verb, argument) =>
  seat?.legal.some((each) => each.verb === verb && (!argument || each.argument === argument)) ??
  false;

/**
 * The range of a legal move that takes an amount.
 * @param {Seat | undefined} seat
 * @param {string} move
 * @returns {Sized | undefined}
 */
export function sized(seat, move) {
  const legal = seat?.legal.find((each) => each.move === move);
  return legal?.step ? /** @type {Sized} */ (legal) : undefined;
}

/** `crypto.randomUUID` is missing on plain http. */
const moveId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The table as it is shown, the seats that this device holds, and what it can ask for. */
export class Session extends EventTarget {
  /** The change that must be shown before another move is offered. */
  #awaitedSeq = 0;
  online = true;
  rolling = false;
  /** The server's clock less this device's, in seconds. */
  skew = 0;

  /**
   * @param {string} id
   * @param {Snapshot} snapshot
   */
  constructor(id, { about, state, log }) {
    super();
    this.id = id;
    this.path = `/api/tables/${id}`;
    this.about = about;
    this.state = state;
    /** @type {{kind: string, call: string}[]} */
    this.log = log;
    const keys = loadKeys(id);
    this.host = keys.host;
    this.tokens = new Map(Object.entries(keys.seats));
  }

  get mine() {
    return this.state.seats.filter(({ name }) => this.tokens.has(name));
  }

  get realDice() {
    return this.about.dice === "real";
  }

  /** The strongest token held. */
  get token() {
    return this.host ?? [...this.tokens.values()][0];
  }

  get busy() {
    const sending = this.state.seq < this.#awaitedSeq && !this.state.lands_at;
    return sending || this.rolling || !this.online;
  }

  get unit() {
    return this.about.rules.settings.money === "sterling" ? "shillings" : "chips";
  }

  /** @param {number} chips */
  money = (chips) => money(chips, `${this.about.rules.settings.money}`);
  /** @param {number} chips */
  gain = (chips) => gain(chips, `${this.about.rules.settings.money}`);

  /** @param {string} text a sentence, which a right-to-left name must not reorder */
  prose(text) {
    /** @type {(Node | string)[]} */
    let parts = [text];
    for (const { name } of this.state.seats.filter((seat) => RIGHT_TO_LEFT.test(seat.name))) {
      parts = parts.flatMap(
        /** @returns {(Node | string)[]} */ (part) =>
          typeof part === "string"
            ? part.split(name).flatMap((bit, at) => (at ? [el("bdi", {}, name), bit] : [bit]))
            : [part],
      );
    }
    return parts;
  }

  redraw() {
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {string} [id] the table to keep this device's tokens for */
  remember(id = this.id) {
    const seats = Object.fromEntries(this.tokens);
    saveKeys(id, { host: this.host, seats, title: this.about.rules.title });
  }

  /** @param {string[]} dead tokens whose seats have been given up */
  forget(dead) {
    this.tokens = new Map([...this.tokens].filter(([, token]) => !dead.includes(token)));
    this.#seatsChanged();
  }

  /** @param {string} name */
  async sit(name) {
    const seat = await this.ask("POST", "/seats", { name });
    if (!seat) return false;
    this.tokens.set(seat.name, seat.token);
    this.#seatsChanged();
    return true;
  }

  #seatsChanged() {
    this.remember();
    this.dispatchEvent(new Event("seats"));
    this.redraw();
  }

  /**
   * A request about this table. A refusal is shown, and gives null.
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async ask(method, route, body) {
    try {
      return await api(method, this.path + route, body, this.token);
    } catch (error) {
      complain(error);
      return null;
    }
  }

  /**
   * Make a move, as the host if the player's seat is elsewhere. Says whether it was accepted.
   * @param {string | null} player
   * @param {string} move
   */
  async move(player, move, seen = this.state.seq) {
    const own = player === null ? undefined : this.tokens.get(player);
    const body = { id: moveId(), move, seen, ...(player !== null && !own && { player }) };
    this.#awaitedSeq = Number.POSITIVE_INFINITY;
    this.redraw();
    try {
      this.#awaitedSeq = (await this.#post(body, own ?? this.token)).seq;
      return true;
    } catch (error) {
      this.#awaitedSeq = 0;
      complain(error);
      return false;
    } finally {
      this.redraw();
    }
  }

  /**
   * A move's id makes it safe to send again when the network fails.
   * @param {object} body
   * @param {string} token
   * @returns {Promise<{seq: number}>}
   */
  async #post(body, token) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await api("POST", `${this.path}/moves`, body, token);
      } catch (error) {
        if (!(error instanceof ApiError) || error.status || attempt === ATTEMPTS) throw error;
        await pause(500 * attempt);
      }
    }
  }
}
