/** @import { Session } from "./session.js" */
/** @import { Winnings } from "../shared/replies.js" */
import { el } from "../shared/dom.js";
import { svg } from "../shared/svg.js";

// Across in per cent and down in pixels, so that the text keeps its size at any width.
const [LEFT, RIGHT, TAGS] = [2, 84, 91];
const [HEIGHT, TOP, BOTTOM, TAG_HEIGHT] = [176, 20, 154, 14];
const INKS = ["#8a1f24", "#17603c", "#1f4e8c", "#8a5000", "#6a3580", "#2b2118"];

/** @param {number} at past six players, the colours come round again dashed */
const pen = (at) => ({
  stroke: INKS[at % INKS.length],
  "stroke-dasharray": at < INKS.length ? "none" : "4 3",
});

/**
 * Heights for the lines' tags, as near their ends as they can be without touching.
 * @param {number[]} ends from the top down
 */
function spread(ends) {
  let above = -TAG_HEIGHT / 2;
  return ends.map((end, at) => {
    const lowest = HEIGHT - (ends.length - at - 0.5) * TAG_HEIGHT;
    above = Math.min(lowest, Math.max(end, above + TAG_HEIGHT));
    return above;
  });
}

/**
 * Winnings rather than purses, which buying chips would lift. Each line ends in its player's
 * place, as colour alone cannot tell twelve apart.
 * @param {Session} session
 * @param {Winnings} winnings
 */
export function plot({ money, gain, state }, { rounds, nets, bought }) {
  const sums = Object.values(nets).flatMap((line) => line.filter((sum) => sum !== null));
  if (rounds.length < 2) return [el("p", {}, "The chart begins after the first round.")];
  const [low, high, last] = [Math.min(0, ...sums), Math.max(0, ...sums), rounds[rounds.length - 1]];
  const x = (/** @type {number} */ at) => LEFT + (rounds[at] / last) * (RIGHT - LEFT);
  const y = (/** @type {number} */ sum) =>
    BOTTOM - ((sum - low) / (high - low || 1)) * (BOTTOM - TOP);
  const players = Object.entries(nets)
    .map(([name, line], which) => ({ name, line, net: line.at(-1) ?? 0, ink: pen(which) }))
    .sort((a, b) => b.net - a.net);
  const tags = spread(players.map(({ net }) => y(net)));

  const lines = players.flatMap(({ line, net, ink }, place) => {
    const points = line.flatMap((sum, at) => (sum === null ? [] : `${x(at)} ${y(sum)}`));
    const leader = `M${RIGHT} ${y(net)}L${TAGS - 1} ${tags[place]}`;
    return [
      svg("path", { d: `M${points.join("L")}`, ...ink }),
      svg("path", { class: "rule", d: leader }),
    ];
  });
  const rings = players.flatMap(({ name, line, ink: { stroke } }) =>
    bought[name].flatMap((sum, at) => {
      const ring = { cx: `${x(at)}%`, cy: y(line[at] ?? 0), r: 4, fill: "#fbf4e2", stroke };
      return sum > (bought[name][at - 1] ?? 0) ? svg("circle", ring) : [];
    }),
  );
  const places = players.map(({ ink }, place) => {
    const number = svg("tspan", { fill: ink.stroke, "font-weight": 700 }, `${place + 1}`);
    return svg("text", { x: `${TAGS}%`, y: tags[place] + 4.5 }, number);
  });
  const key = players.map(({ name, net, ink }, place) => {
    const swatch = svg("svg", { viewBox: "0 0 14 8" }, svg("path", { d: "M0 4H14", ...ink }));
    swatch.setAttribute("aria-hidden", "true");
    const more = bought[name].at(-1);
    return el(
      "li",
      {},
      swatch,
      el("b", {}, place + 1, " "),
      el("bdi", {}, name),
      ` ${unbroken(gain(net))}`,
      Boolean(more) && `, bought ${unbroken(money(more ?? 0))}`,
      !state.seats.some((seat) => seat.name === name) && ", left",
    );
  });

  const played = last === 1 ? "1 round" : `${last} rounds`;
  const label = `Winnings over ${played}, between ${gain(low)} and ${gain(high)}`;
  const rules = [TOP, y(0), BOTTOM].map((level) => `M0 ${level}H${RIGHT}`).join("");
  return [
    svg(
      "svg",
      { height: HEIGHT, role: "img", "aria-label": label },
      svg(
        "svg",
        { viewBox: `0 0 100 ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("path", { class: "rule", d: rules }),
        ...lines,
      ),
      ...rings,
      ...places,
      svg("text", { y: TOP - 6 }, gain(high)),
      svg("text", { x: `${RIGHT}%`, y: TOP - 6, "text-anchor": "end" }, "won and lost"),
      svg("text", { y: BOTTOM + 17 }, gain(low)),
      svg("text", { x: `${RIGHT}%`, y: BOTTOM + 17, "text-anchor": "end" }, `round ${last}`),
    ),
    el("ul", { class: "row" }, key),
    ...(rings.length ? [el("p", { class: "aside" }, "A ring marks where chips were bought.")] : []),
  ];
}

/** @param {string} amount kept on one line, with its sign */
const unbroken = (amount) => amount.replace(" ", "\u00a0").replace(/^[+-]/, "$&\u2060");
