/** @import { Seat, Snapshot } from "../shared/replies.js" */
/** @import { Sized } from "../shared/messages.js" */
/** @import { Context, Prompt } from "./prompts.js" */
/** @import { AmountPicker } from "./amount.js" */
/** @import { FacePad } from "./pad.js" */
/** @import { Keyring } from "./keyring.js" */
import { api, deliver, randomId } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { gain, money } from "../shared/money.js";
import { confirm } from "./dialogs.js";
import { complain, dialog } from "./widgets.js";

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

/** The table as it is shown, the seats that this device holds, and what it can ask for. */
export class Session extends EventTarget {
  /** The change that must be shown before another move is offered. */
  #awaitedSeq = 0;
  /** Whether a move's warning is being fetched, which is as good as sending it. */
  #previewing = false;
  online = true;
  /** @type {((prompt: Prompt, context: Context) => Prompt) | undefined} a kind of game's changes */
  amend;
  /** @type {FacePad | undefined} where the dice are real */
  pad;
  /** @type {AmountPicker | undefined} where there is a seat */
  picker;
  /** @type {import("./slots.js").Filler | undefined} the small buttons, once they are in view */
  slots;
  rolling = false;
  /** The server's clock less this device's, in seconds. */
  skew = 0;

  /**
   * @param {Snapshot} snapshot
   * @param {Keyring} keyring
   */
  constructor({ about, state, calls }, keyring) {
    super();
    this.id = about.id;
    this.path = `/api/tables/${about.id}`;
    this.about = about;
    this.state = state;
    this.log = calls;
    /** The calls of the latest change that had any. */
    this.latest = calls.slice(-1);
    this.keyring = keyring;
  }

  get tokens() {
    return this.keyring.seats;
  }

  /** A token with the host's powers, if this device has one. */
  get host() {
    return this.keyring.host ?? this.tokens.get(this.state.host ?? "") ?? null;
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
    return sending || this.#previewing || this.rolling || !this.online;
  }

  get moneyKind() {
    return `${this.about.rules.settings.money}`;
  }

  /** @param {number} chips */
  money = (chips) => money(chips, this.moneyKind);
  /** @param {number} chips */
  gain = (chips) => gain(chips, this.moneyKind);

  /** @param {string} text in which no right-to-left name may reorder words */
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

  /** @param {string} name of a dialog, whose part may be fetched only now */
  open(name) {
    dialog(name).showModal();
    this.redraw();
  }

  redraw() {
    this.tell("draw");
  }

  /** @type {(kind: string, detail?: unknown) => unknown} */
  tell = (kind, detail) => this.dispatchEvent(new CustomEvent(kind, { detail }));
  /** @type {(kind: string, hear: (detail: any) => void) => void} */
  on = (kind, hear) =>
    this.addEventListener(kind, (/** @type {any} */ event) => hear(event.detail));

  /** @param {string} move which only sets the pace, so that it is no matter if it comes too late */
  pace(move) {
    const token = this.tokens.get(this.mine[0]?.name);
    api("POST", `${this.path}/moves`, { id: randomId(), move }, token).catch(() => null);
  }

  /**
   * A request about this table. A refusal is shown, and gives null.
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async ask(method, route, body, token = this.token) {
    try {
      return await api(method, this.path + route, body, token);
    } catch (error) {
      complain(error);
      return null;
    }
  }

  /**
   * Ask first, if the table has a warning to give. It asks again if the warning changes meanwhile.
   * @param {string} question
   * @param {string} yes
   * @param {{move: string, player?: string}} query
   */
  async agrees(question, yes, query) {
    for (let told = null; ; ) {
      this.#previewing = true;
      this.redraw();
      const preview = await this.ask("GET", `/preview?${new URLSearchParams(query)}`);
      this.#previewing = false;
      this.redraw();
      if (!preview) return false;
      if (!preview.warning || preview.warning === told) return true;
      told = preview.warning;
      if (!(await confirm(this.prose(question), this.prose(told), yes))) return false;
    }
  }

  /**
   * Make a move, as the host if the player's seat is elsewhere. Says whether it was accepted.
   * @param {string | null} player
   * @param {string} move
   */
  async move(player, move) {
    const own = this.tokens.get(player ?? "");
    const tokens = move === "repeat" ? [...this.tokens.values()] : [];
    const body = { id: randomId(), move, seen: this.state.seq, player, tokens };
    this.#awaitedSeq = Number.POSITIVE_INFINITY;
    this.redraw();
    try {
      this.#awaitedSeq = (await deliver(`${this.path}/moves`, body, own ?? this.token)).seq;
      return true;
    } catch (error) {
      this.#awaitedSeq = 0;
      complain(error);
      return false;
    } finally {
      this.redraw();
    }
  }

  /** @param {string} player who leaves, once this device has agreed to what that means */
  async leave(player) {
    const [question, yes] = this.tokens.has(player)
      ? [this.tokens.size > 1 ? `Is ${player} leaving?` : "Leave the table?", "Yes, leave"]
      : [`Remove ${player}?`, "Yes, remove"];
    const agreed = await this.agrees(question, yes, { move: "cash-out", player });
    if (agreed) await this.move(player, "cash-out");
  }
}
