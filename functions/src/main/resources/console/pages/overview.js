import { accountsCard } from "../cards/accounts.js";
import { historyCards } from "../cards/history.js";
import { instancesCard } from "../cards/instances.js";
import { throttledCard } from "../cards/throttled.js";
import { read } from "../core/api.js";
import { number, percent } from "../core/format.js";
import { go, href, hrefWith } from "../core/route.js";
import { session } from "../core/session.js";
import { columns, heading, segments, tile, tiles } from "../ui/parts.js";

/** @type {[string, string][]} */
const SPANS = [
  ["300", "5 min"],
  ["3600", "1 h"],
  ["21600", "6 h"],
  ["86400", "24 h"],
];
const BUSIEST_SHOWN = 8;

/** Few enough points to tell apart. Beyond ten minutes only whole minutes are kept. @param {number} seconds */
const stepFor = (seconds) => (seconds > 600 ? 60 * Math.ceil(seconds / 7200) : 3);

/** @param {Route} route */
export async function overviewPage(route) {
  const { account } = route;
  const seconds = route.query.seconds ?? "300";
  const [history, { accounts }, { alerts }, pending, throttled, cluster] = await Promise.all([
    read("usage/history", { account, seconds, stepSeconds: stepFor(Number(seconds)) }),
    read("usage/accounts", { account }),
    read("alerts", { account }),
    read("quota-applications", { account, status: "PENDING", pageSize: 100 }),
    throttledCard(route),
    session.isOperator() && read("cluster"),
  ]);
  const sum = (/** @type {(usage: Api.AccountUsage) => number} */ figure) =>
    accounts.reduce((total, usage) => total + figure(usage), 0);
  const tps = sum((usage) => usage.rates.tps);
  const calls = sum((usage) => usage.rates.callsPerSecond);
  const refused = sum((usage) => usage.rates.refusedPerSecond.total);
  const marked = sum((usage) => usage.markedConsumers);
  const firing = alerts.filter(({ status }) => status === "FIRING");
  const waiting = pending.applications.length;
  const own = account ? accounts[0] : undefined;

  return [
    heading(
      account ?? "All accounts",
      "Summed over all instances. Rates are means of the last 10 seconds.",
      segments("Time shown", SPANS, seconds, (span) => go(hrefWith({ seconds: span }))),
    ),
    tiles(
      tile(
        "Admitted TPS",
        number(tps),
        own ? `${percent(tps / own.quota)} of a quota of ${number(own.quota)}` : `${number(calls)} calls a second`,
      ),
      tile(
        "Refused a second",
        number(refused),
        refused ? `${percent(refused / (refused + calls))} of all calls` : "No calls are refused",
        refused ? "bad" : "plain",
      ),
      tile(
        "Marked consumers",
        number(marked),
        "Receiving without deleting",
        marked ? "warn" : "plain",
        href("consumers"),
      ),
      tile(
        "Alerts firing",
        number(firing.length),
        firing[0]?.rule ?? "All is quiet",
        firing.length ? "bad" : "plain",
        href("alerts"),
      ),
      tile(
        "Quota applications",
        `${waiting}${pending.nextMarker ? "+" : ""}`,
        "Waiting for a decision",
        waiting ? "warn" : "plain",
        href("quotas"),
      ),
    ),
    throttled,
    historyCards(history.points, !account),
    cluster &&
      columns(!account && accountsCard("Closest to their quota", accounts, BUSIEST_SHOWN), instancesCard(cluster)),
  ];
}
