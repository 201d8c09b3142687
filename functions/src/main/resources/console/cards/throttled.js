import { messageOf, read } from "../core/api.js";
import { clock, moment, number } from "../core/format.js";
import { go, href, hrefWith } from "../core/route.js";
import { session } from "../core/session.js";
import { applyForQuota, editQuota } from "../forms/quota.js";
import { editRule } from "../forms/rule.js";
import { badge, button, card, code, empty, link, note, search } from "../ui/parts.js";
import { accountColumn, table } from "../ui/table.js";

const SECONDS = 60;
const MAX_CAUSES = 12;
const MAX_CALLS_NAMED = 2;

/** Why each policy refuses, and what to do about it. @type {Record<Api.Policy, {title: string, why: (line: Api.Throttling) => Child, remedy: (line: Api.Throttling) => Child}>} */
const POLICIES = {
  quota: {
    title: "Quota",
    why: ({ quota, limitInForce }) => [
      quota ? `Over its quota of ${number(quota)} TPS` : "Over its quota",
      quota && limitInForce && limitInForce > quota ? `, even stretched to ${number(limitInForce)}` : "",
    ],
    remedy: ({ account }) =>
      session.isOperator()
        ? button("Raise quota", () => editQuota(account))
        : button("Apply for more", () => applyForQuota(account)),
  },
  capacity: {
    title: "Capacity",
    why: () => "The instances or their database are overloaded",
    remedy: () => note(session.isOperator() ? "Add capacity where the pressure is" : "Retry with a back-off"),
  },
  "abnormal-consumption": {
    title: "Consumer",
    why: () => "A consumer receives and does not delete",
    remedy: ({ account }) => button("Show consumers", () => go(href("consumers", { account }))),
  },
  "flow-rule": {
    title: "Flow rule",
    why: ({ rule }) => ["Over the threshold of ", rule ? code(rule) : "a rule"],
    remedy: ({ rule }) =>
      session.isOperator() && rule ? button("Edit rule", () => editRule(rule)) : note("Slow down, or ask the operator"),
  },
};

/** @param {Api.Throttling} line */
function callOf({ application, interfaceName, queue, topic }) {
  const target = queue ?? topic ?? (application === "esclusa" ? undefined : application);
  return [interfaceName ?? "Other calls", target && " on ", target && code(target)];
}

/** One row for each account and cause, with the calls that it refused most. @param {Route} route @param {Api.Throttling[]} lines @param {Child} ifEmpty */
function causes(route, lines, ifEmpty) {
  const rows = [...Map.groupBy(lines, ({ account, policy, rule }) => `${account}/${policy}/${rule}`)]
    .map(([key, group]) => ({
      .../** @type {Api.Throttling} */ (group[0]),
      key,
      group,
      refused: group.reduce((sum, line) => sum + line.refused, 0),
      until: Math.max(...group.map((line) => line.until)),
    }))
    .sort((one, other) => other.refused - one.refused);
  return [
    table(
      rows.slice(0, MAX_CAUSES),
      (row) => row.key,
      [
        accountColumn(route),
        { title: "Policy", cell: ({ policy }) => badge(POLICIES[policy].title, policy) },
        { title: "Why", kind: "wide", cell: (row) => POLICIES[row.policy].why(row) },
        {
          title: "Calls",
          kind: "wide",
          cell: ({ group }) => [
            group.slice(0, MAX_CALLS_NAMED).map((line, index) => [index > 0 && ", ", callOf(line)]),
            group.length > MAX_CALLS_NAMED && note(` and ${group.length - MAX_CALLS_NAMED} more`),
          ],
        },
        { title: "Refused", kind: "number", cell: ({ refused }) => number(refused) },
        { title: "Latest", kind: "number", cell: ({ until }) => clock(until) },
        { title: "What to change", kind: "actions", cell: (row) => POLICIES[row.policy].remedy(row) },
      ],
      ifEmpty,
    ),
    rows.length > MAX_CAUSES &&
      empty(`${rows.length - MAX_CAUSES} smaller causes are left out.`, "Choose an account to see its own."),
  ];
}

/** @param {Route} route @param {string} requestId */
async function explanation(route, requestId) {
  if (!/^[0-9A-F]{24}$/i.test(requestId)) return empty("That is not a request id.", "One has 24 hexadecimal digits.");
  try {
    const { time, policy, throttled } = await read(`usage/requests/${requestId}`, { account: route.account });
    if (!policy) return empty(`This request, of ${moment(time)}, was not throttled.`);
    const verdict = `The policy ${policy} refused this request at ${moment(time)}.`;
    return [
      empty(verdict, throttled.length ? "It refused these around then:" : "No figures are kept of that time."),
      causes(route, throttled, false),
    ];
  } catch (failure) {
    return empty("The request could not be looked up.", messageOf(failure));
  }
}

/** Who is being throttled, why, and what to change: now, or for the request in the address. @param {Route} route */
export async function throttledCard(route) {
  const { request } = route.query;
  const lookUp = search(route, "request", "Look up a request id");
  if (request) {
    return card(
      "Throttled",
      [link("Back to now", hrefWith({ request: undefined })), lookUp],
      await explanation(route, request),
    );
  }
  const { throttled } = await read("usage/throttled", { account: route.account, seconds: SECONDS });
  const calm = empty(
    "Nothing was refused in the last minute.",
    "When something is, this says who, why, and what to change.",
  );
  return card("Throttled", [note("in the last minute"), lookUp], causes(route, throttled, calm));
}
