import { ruleSwitch, rulesCard } from "../cards/rules.js";
import { read } from "../core/api.js";
import { h } from "../core/dom.js";
import { duration, exact, NONE, number } from "../core/format.js";
import { go, hrefWith } from "../core/route.js";
import { session } from "../core/session.js";
import { addRule, editApplication, editRule, OWN_APPLICATION } from "../forms/rule.js";
import { button, card, code, empty, heading, meter, note, segments, trouble } from "../ui/parts.js";
import { accountColumn, table } from "../ui/table.js";

/** Whether a name fits a pattern in which `*` is any run of characters. @param {string} pattern @param {string} name */
function fits(pattern, name) {
  const [first = "", ...others] = pattern.split("*");
  const last = others.pop();
  if (last === undefined) return name === first;
  let from = first.length;
  for (const part of others) {
    const found = name.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return name.startsWith(first) && name.slice(from).endsWith(last);
}

/** @param {Api.FlowRule} rule @param {string | undefined} account */
const concerns = (rule, account) => !account || !rule.account || rule.account === account;

/** @param {Api.FlowRule} rule */
function ruleChip(rule) {
  const edit = button(`${rule.name} · ${exact(rule.qps)}/s`, () => editRule(rule.name));
  const narrowed = [rule.account, rule.queue, rule.dryRun && "dry run"].filter(Boolean).join(", ");
  return h("span", { class: "chip", "data-key": rule.name }, ruleSwitch(rule), edit, note(narrowed));
}

/** @param {Route} route @param {string} application @param {Api.InterfaceUsage[]} rows @param {Api.FlowRule[]} rules */
function interfaceTable(route, application, rows, rules) {
  const own = application === OWN_APPLICATION;
  const busiest = Math.max(...rows.map(({ passedQps }) => passedQps));
  /** @param {Api.InterfaceUsage} row */
  const chips = (row) =>
    rules.filter((rule) => concerns(rule, row.account) && fits(rule.interface, row.name)).map(ruleChip);
  return table(
    rows.toSorted((one, other) => other.passedQps - one.passedQps),
    ({ account, name }) => `${account}/${name}`,
    [
      { title: "Interface", kind: "wide", cell: ({ name }) => code(name) },
      !own && accountColumn(route),
      { title: "Passed QPS", cell: ({ passedQps }) => meter(passedQps / busiest, number(passedQps), "plain") },
      {
        title: "Refused QPS",
        kind: "number",
        cell: (row) => [
          trouble(row.refusedQps),
          row.dryRunRefusedQps > 0 && note(` +${number(row.dryRunRefusedQps)} dry run`),
        ],
      },
      own && { title: "Mean latency", kind: "number", cell: ({ meanLatencyMillis }) => duration(meanLatencyMillis) },
      own && { title: "Slowest", kind: "number", cell: ({ slowestMillis }) => duration(slowestMillis) },
      session.isOperator() && {
        title: "Rules",
        kind: "wide",
        cell: (row) => (chips(row).length ? chips(row) : note(NONE)),
      },
      session.isOperator() && {
        title: "",
        kind: "actions",
        cell: (row) =>
          button("Add rule", () =>
            addRule({ application, interface: row.name, account: row.account ?? route.account }, row.passedQps),
          ),
      },
    ],
    empty(
      "No calls in this time.",
      own
        ? "An operation shows here once it is called."
        : "An interface shows here once the service asks admit about it.",
    ),
  );
}

/** @param {Route} route */
export async function applicationsPage(route) {
  const { account } = route;
  const { application = OWN_APPLICATION, seconds = "10" } = route.query;
  const operator = session.isOperator();
  const [{ interfaces }, { rules }, { applications }] = await Promise.all([
    read("usage/interfaces", { account, seconds }),
    operator ? read("flow-rules", { pageSize: 1000 }) : { rules: [] },
    operator ? read("applications", { pageSize: 1000 }) : { applications: [] },
  ]);
  const inView = rules.filter((rule) => concerns(rule, account));
  const named = [...interfaces, ...inView]
    .map((entry) => entry.application)
    .concat(
      applications.map(({ name }) => name),
      application,
    );
  const names = [...new Set([OWN_APPLICATION, ...named.sort()])];
  const ofApplication = inView.filter((rule) => rule.application === application);
  const settings = applications.find(({ name }) => name === application) ?? { name: application };
  return [
    heading(
      "Applications",
      "Esclusa's own operations, and the services that ask it to admit their requests.",
      operator && button("Owner and refusal", () => editApplication(settings)),
      operator && button("New rule", () => addRule({ application, account }), "primary"),
    ),
    segments(
      "Application",
      names.map((name) => [name, name]),
      application,
      (name) => go(hrefWith({ application: name })),
    ),
    card(
      "Interfaces",
      segments(
        "Mean over",
        [
          ["10", "10 s"],
          ["60", "1 min"],
          ["300", "5 min"],
        ],
        seconds,
        (span) => go(hrefWith({ seconds: span })),
      ),
      interfaceTable(
        route,
        application,
        interfaces.filter((row) => row.application === application),
        ofApplication,
      ),
    ),
    operator && rulesCard(ofApplication),
  ];
}
