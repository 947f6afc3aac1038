/** @import { Odds, Point, Trial } from "../shared/replies.js" */
import { svg } from "../shared/svg.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [64, 26, 12, 48];
const STEPS = [1, 2, 5, 10, 20];
export const count = new Intl.NumberFormat("en-GB").format;

/**
 * The per cents to rule. The first few rounds swing wildly, and may run off the plot.
 * @param {Point[]} points
 */
function levels(points) {
  const settled = points.slice(Math.floor(points.length / 25));
  const shares = points.length ? settled.flatMap((p) => [p.rate, p.low, p.high]) : [0, 1];
  const least = Math.max(0, Math.min(...shares) * 100 - 0.5);
  const most = Math.min(100, Math.max(...shares) * 100 + 0.5);
  const step = STEPS.find((size) => (most - least) / size <= 6) ?? 20;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, i) => (first + i) * step);
}

/**
 * The running win rate against the exact line.
 * @param {Odds} odds
 * @param {Trial | undefined} trial
 * @param {number} width
 */
export function plot({ decimal, shown }, trial, width) {
  const { rounds, points } = trial ?? { rounds: 100, points: [] };
  const height = Math.max(260, Math.round(width * 0.45));
  const [across, down] = [Math.max(1, width - LEFT - RIGHT), height - TOP - BOTTOM];
  const ruled = levels(points);
  const [low, high] = [ruled[0], ruled[ruled.length - 1]];
  const x = (/** @type {number} */ round) => (round / rounds) * across;
  const y = (/** @type {number} */ share) => ((high - share * 100) / (high - low)) * down;
  /** @param {"rate" | "low" | "high"} key */
  const line = (key) => points.map((point) => `${x(point.round)},${y(point[key])}`);
  /** @type {(words: string, x: number, y: number, anchor?: string) => Element} */
  const text = (words, x, y, anchor = "middle") =>
    svg("text", { x, y, "text-anchor": anchor }, words);
  const parts = width < 480 ? 2 : 5;
  const marks = Array.from({ length: parts + 1 }, (_, at) => (rounds * at) / parts);

  const played = trial ? `: ${trial.percent} after ${count(rounds)} rounds` : "";
  const label = `The running win rate${played}, against an exact ${shown.win}`;
  return svg(
    "svg",
    { viewBox: `${-LEFT} ${-TOP} ${width} ${height}`, role: "img", "aria-label": label },
    // An inner drawing clips what runs off it.
    svg(
      "svg",
      { y: -2, width: across, height: down + 4, viewBox: `0 -2 ${across} ${down + 4}` },
      svg("polygon", { class: "band", points: [...line("high"), ...line("low").reverse()].join() }),
      svg("path", { class: "grid", d: ruled.map((n) => `M0 ${y(n / 100)}H${across}`).join("") }),
      svg("path", { class: "exact", d: `M0 ${y(decimal)}H${across}` }),
      svg("polyline", { class: "rate", points: line("rate").join() }),
    ),
    svg("path", {
      class: "axis",
      d: `M0 0V${down}H${across}${marks.map((round) => `M${x(round)} ${down}v5`).join("")}`,
    }),
    ...ruled.map((level) => text(`${level}%`, -6, y(level / 100) + 5, "end")),
    ...marks.map((round) => text(count(round), x(round), down + 21)),
    text("Rounds played", across / 2, down + 42),
    svg("g", { transform: "rotate(-90)" }, text("Rounds won", -down / 2, 13 - LEFT)),
  );
}
