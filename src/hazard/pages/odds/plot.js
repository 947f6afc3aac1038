/** @import { Odds, Point, Trial } from "../shared/replies.js" */
import { axes, key, plot } from "../shared/plot.js";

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
 */
export function trialPlot({ decimal, shown }, trial) {
  const { rounds, points } = trial ?? { rounds: 100, points: [] };
  const ruled = levels(points);
  const [low, high] = [ruled[0], ruled[ruled.length - 1]];
  const { line, level, text } = axes(rounds, low, high);
  /** @param {"rate" | "low" | "high"} which */
  const path = (which) => points.map((point) => [point.round, point[which] * 100]);
  const lines = [
    line([...path("high"), ...path("low").reverse()], { class: "band" }),
    ...ruled.map((percent) => level(percent, "rule")),
    level(decimal * 100, "exact"),
    line(path("rate"), { class: "rate" }),
  ];
  const below = { dy: "1.5em", "text-anchor": "middle" };
  const words = [
    ...ruled.map((at) => text(`${at}%`, 0, at, { dx: -6, dy: 5, "text-anchor": "end" })),
    ...[0, rounds / 2, rounds].map((round) => text(count(round), round, low, below)),
    text("Rounds played", rounds / 2, low, { ...below, dy: "2.9em" }),
    text("Rounds won", 0, high, { dy: -8 }),
  ];
  const played = trial ? `: ${trial.percent} after ${count(rounds)} rounds` : "";
  return [
    plot(`The running win rate${played}, against an exact ${shown.win}`, lines, words),
    key([
      [{ class: "rate" }, "Won so far"],
      [{ class: "exact" }, "The exact chance"],
      [{ class: "band" }, "Two standard errors either side"],
    ]),
  ];
}
