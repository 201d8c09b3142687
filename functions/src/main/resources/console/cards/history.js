import { chart } from "../ui/chart.js";
import { card, columns, note } from "../ui/parts.js";

/** @param {Api.Point[]} points @param {boolean} summed Whether they are of all accounts. */
export function historyCards(points, summed) {
  const times = points.map(({ time }) => time);
  /** @param {string} name @param {string} color @param {Series["shape"]} shape @param {(point: Api.Point) => number | undefined} figure */
  const series = (name, color, shape, figure) => ({ name, color, shape, values: points.map(figure) });
  /** @param {string} title @param {string} unit @param {Series[]} all */
  const chartCard = (title, unit, ...all) => card(title, note(unit), chart(title, times, all));

  return columns(
    chartCard(
      "Usage",
      "quota units a second",
      series("Admitted", "accent", "stacked", ({ rates }) => rates.tps),
      series(summed ? "Callers’ quotas" : "Quota", "quota", "bound", ({ quota }) => quota),
      series(summed ? "Limits" : "Limit in force", "capacity", "bound", ({ limitInForce }) => limitInForce),
    ),
    chartCard(
      "Refusals",
      "calls a second",
      series("Quota", "quota", "stacked", ({ rates }) => rates.refusedPerSecond.quota),
      series("Capacity", "capacity", "stacked", ({ rates }) => rates.refusedPerSecond.capacity),
      series("Consumer", "abnormal-consumption", "stacked", ({ rates }) => rates.refusedPerSecond.abnormalConsumption),
      series("Rule", "flow-rule", "stacked", ({ rates }) => rates.refusedPerSecond.flowRule),
    ),
    chartCard(
      "Hold before a 429",
      "milliseconds",
      series("Mean", "accent", "stacked", ({ rates }) => rates.meanHoldMillis),
      series("Longest", "plain", "line", ({ rates }) => rates.longestHoldMillis),
    ),
  );
}
