/** @import { Session } from "./session.js" */
/** @import { Winnings } from "../shared/replies.js" */
import { el } from "../shared/dom.js";
import { axes, key, plot, svg } from "../shared/plot.js";

/** In per cent of the plot. Twelve tags need its margins too. */
const [TAG_HEIGHT, MARGIN] = [10.5, 15];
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
  let above = -MARGIN - TAG_HEIGHT / 2;
  return ends.map((end, at) => {
    const lowest = 100 + MARGIN - (ends.length - at - 0.5) * TAG_HEIGHT;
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
export function winningsPlot({ money, gain, state }, { rounds, nets, bought }) {
  const all = Object.values(nets).flatMap((sums) => sums.filter((sum) => sum !== null));
  if (rounds.length < 2) return [el("p", {}, "The chart begins after the first round.")];
  const [low, high, last] = [Math.min(0, ...all), Math.max(0, ...all), rounds[rounds.length - 1]];
  const { x, y, line, level, text } = axes(last, low, high);
  const players = Object.entries(nets)
    .map(([name, sums], which) => ({ name, sums, net: sums.at(-1) ?? 0, ink: pen(which) }))
    .sort((a, b) => b.net - a.net);
  const tags = spread(players.map(({ net }) => y(net)));

  const lines = players.map(({ sums, ink }) => {
    const points = sums.flatMap((sum, at) => (sum === null ? [] : [[rounds[at], sum]]));
    return line(points, ink);
  });
  const rings = players.flatMap(({ name, sums, ink: { stroke } }) =>
    bought[name].flatMap((sum, at) => {
      const ring = { cx: `${x(rounds[at])}%`, cy: `${y(sums[at] ?? 0)}%`, r: 4, fill: "#fbf4e2" };
      return sum > (bought[name][at - 1] ?? 0) ? svg("circle", { ...ring, stroke }) : [];
    }),
  );
  const places = players.flatMap(({ net, ink }, place) => {
    const number = svg("tspan", { fill: ink.stroke, "font-weight": 700 }, `${place + 1}`);
    const tag = `${tags[place]}%`;
    return [
      svg("line", { class: "rule", x1: "100%", y1: `${y(net)}%`, x2: "107%", y2: tag }),
      svg("text", { x: "108%", y: tag, dy: 4.5 }, number),
    ];
  });
  /** @type {Parameters<typeof key>[0]} */
  const entries = players.map(({ name, net, ink }, place) => {
    const more = bought[name].at(-1);
    return [
      ink,
      el("b", {}, place + 1, " "),
      el("bdi", {}, name),
      ` ${unbroken(gain(net))}`,
      Boolean(more) && `, bought ${unbroken(money(more ?? 0))}`,
      !state.seats.some((seat) => seat.name === name) && ", left",
    ];
  });

  const played = last === 1 ? "1 round" : `${last} rounds`;
  const label = `Winnings over ${played}, between ${gain(low)} and ${gain(high)}`;
  const top = high === low ? high + 1 : high;
  const rules = [top, 0, low].map((sum) => level(sum, "rule"));
  const words = [
    text(gain(high), 0, top, { dy: -6 }),
    text("won and lost", last, top, { dy: -6, "text-anchor": "end" }),
    text(gain(low), 0, low, { dy: 17 }),
    text(`round ${last}`, last, low, { dy: 17, "text-anchor": "end" }),
  ];
  return [
    plot(label, [...rules, ...lines], [...rings, ...places, ...words]),
    key(entries),
    rings.length > 0 && el("p", { class: "hint" }, "A ring marks where chips were bought."),
  ];
}

/** @param {string} amount kept on one line, with its sign */
const unbroken = (amount) => amount.replace(" ", "\u00a0").replace(/^[+-]/, "$&\u2060");
