/** @import { Session } from "./session.js" */
/** @import { Winnings } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { svg } from "../shared/svg.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [300, 170, 16, 140];
const INKS = ["#8a1f24", "#17603c", "#1f4e8c", "#a8650a", "#6a3580", "#2b2118"];

/** @param {number} at past six players, the colours come round again dashed */
const pen = (at) => ({
  stroke: INKS[at % INKS.length],
  "stroke-dasharray": at < INKS.length ? "none" : "4 3",
});

/**
 * @param {Session} session
 * @param {Winnings} winnings
 */
function plot({ money }, { rounds, purses }) {
  const sums = Object.values(purses).flatMap((line) => line.filter((sum) => sum !== null));
  if (rounds.length < 2 || !sums.length)
    return [el("p", {}, "The chart begins after the first round.")];
  const [low, high, last] = [Math.min(...sums), Math.max(...sums), rounds[rounds.length - 1]];
  /** @type {(sum: number, at: number) => string} */
  const point = (sum, at) =>
    `${2 + (rounds[at] / last) * (WIDTH - 4)} ${BOTTOM - ((sum - low) / (high - low || 1)) * (BOTTOM - TOP)}`;
  const lines = Object.values(purses).map((line, which) => {
    const steps = line.map((sum, at) =>
      sum === null ? "" : `${at && line[at - 1] !== null ? "L" : "M"}${point(sum, at)}`,
    );
    return svg("path", { d: steps.join(""), ...pen(which) });
  });
  const label = `Purses over ${last} rounds, between ${money(low)} and ${money(high)}`;
  const key = Object.entries(purses).map(([name, line], which) => {
    const sum = line.at(-1) ?? null;
    const swatch = svg(
      "svg",
      { viewBox: "0 0 14 8", "aria-hidden": "true" },
      svg("path", { d: "M0 4H14", ...pen(which) }),
    );
    return el("li", {}, swatch, el("bdi", {}, name), sum === null ? " left" : ` ${money(sum)}`);
  });
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT - 10}`, role: "img", "aria-label": label },
      svg("path", { class: "rule", d: `M0 ${TOP}H${WIDTH}M0 ${BOTTOM}H${WIDTH}` }),
      ...lines,
      svg("text", { y: TOP - 4 }, money(high)),
      svg("text", { y: BOTTOM + 15 }, money(low)),
      svg("text", { x: WIDTH, y: BOTTOM + 15, "text-anchor": "end" }, `round ${last}`),
    ),
    el("ul", {}, ...key),
  ];
}

/**
 * The chart of purses, fetched once a round and only while it can be seen.
 * @param {Session} session
 */
export function mountChart(session) {
  const frames = [byId("chart"), byId("final-chart")];
  const visible = new Set();
  let drawn = "";

  async function draw() {
    const { round, seats, reckoning } = session.state;
    const wanted = `${round} ${seats.length} ${Boolean(reckoning)}`;
    if (!visible.size || !session.online || wanted === drawn) return;
    drawn = wanted;
    try {
      const winnings = await api("GET", `${session.path}/winnings`);
      if (drawn === wanted)
        for (const frame of frames) frame.replaceChildren(...plot(session, winnings));
    } catch {
      drawn = ""; // The old chart will do until the next change tries again.
    }
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      visible[isIntersecting ? "add" : "delete"](target);
    draw();
  });
  for (const id of ["chart", "ending"]) observer.observe(byId(id));
  return draw;
}
