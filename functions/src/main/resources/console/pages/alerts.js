import { read } from "../core/api.js";
import { bytes, duration, moment, NONE, number, percent, words } from "../core/format.js";
import { session } from "../core/session.js";
import { alertRuleForm, deleteAlertRule, METRICS, switchAlertRule } from "../forms/alert.js";
import { badge, button, card, empty, heading, note, pager, toggle } from "../ui/parts.js";
import { table } from "../ui/table.js";

/** @type {Record<Api.Alert["status"], Tone>} */
const TONES = { FIRING: "bad", PENDING: "warn", CLEARED: "good" };

/** @param {string} metric @param {number} value */
const amount = (metric, value) =>
  (metric === "QUOTA_SHARE" ? percent : metric === "STORED_BYTES" ? bytes : number)(value);

/** @param {Api.Watched} watched */
function subject({ account, queue, topic }) {
  const part = (/** @type {string} */ kind, /** @type {string | undefined} */ name) =>
    name && (name === "*" ? `, each ${kind}` : `, ${kind} ${name}`);
  return [account ?? "Each account", part("queue", queue), part("topic", topic)];
}

/** @template Row @param {(row: Row) => Api.Alert} alertOf @returns {Column<Row>[]} */
function alertColumns(alertOf) {
  /** @type {Column<Api.Alert>[]} */
  const columns = [
    { title: "State", cell: ({ status }) => badge(words(status), TONES[status]) },
    { title: "Rule", cell: ({ rule }) => rule },
    { title: "Of", cell: subject },
    {
      title: "Figure",
      kind: "wide",
      cell: ({ metric, value, threshold }) => [
        `${METRICS[metric]}: ${amount(metric, value)}`,
        note(` against ${amount(metric, threshold)}`),
      ],
    },
  ];
  return columns.map((column) => ({ ...column, cell: (row) => column.cell(alertOf(row)) }));
}

/** @param {Api.AlertRule[]} rules */
const rulesCard = (rules) =>
  card(
    "Alert rules",
    false,
    table(
      rules,
      ({ name }) => name,
      [
        {
          title: "Rule",
          cell: ({ name, enabled }) => [
            toggle(`Rule ${name}`, enabled, () => switchAlertRule(name, !enabled)),
            " ",
            name,
          ],
        },
        { title: "Of", cell: subject },
        {
          title: "Fires at",
          kind: "wide",
          cell: ({ metric, threshold, forSeconds }) => [
            `${METRICS[metric]} ≥ ${amount(metric, threshold)}`,
            forSeconds > 0 && ` for ${duration(forSeconds * 1000)}`,
          ],
        },
        // The path of a webhook is often its secret.
        { title: "Posts to", cell: ({ webhook }) => webhook?.split(/[/?]/)[2]?.split("@").pop() ?? NONE },
        {
          title: "",
          kind: "actions",
          cell: (rule) => [
            button("Edit", () => alertRuleForm(rule)),
            button("Delete", () => deleteAlertRule(rule.name), "danger"),
          ],
        },
      ],
      empty("There are no alert rules.", "A good first one: any account at 80% of its quota for a minute."),
    ),
  );

/** @param {Route} route @param {Api.Reads["alert-events"]} page */
const historyCard = (route, { events, nextMarker }) =>
  card(
    "History",
    false,
    table(
      events,
      ({ id }) => id,
      [
        { title: "Time", cell: ({ time }) => moment(time) },
        ...alertColumns((/** @type {Api.AlertEvent} */ event) => event.alert),
        {
          title: "Post",
          cell: ({ delivery, lastError }) => [
            words(delivery),
            lastError && delivery !== "DELIVERED" && note(` ${lastError}`),
          ],
        },
      ],
      empty("No alert has fired."),
    ),
    pager(route, nextMarker),
  );

/** @param {Route} route */
export async function alertsPage(route) {
  const { account } = route;
  const operator = session.isOperator();
  const [{ alerts }, rules, history] = await Promise.all([
    read("alerts", { account }),
    operator && read("alert-rules", { pageSize: 1000 }),
    operator && read("alert-events", { account, marker: route.query.marker, pageSize: 25 }),
  ]);
  return [
    heading(
      "Alerts",
      operator ? "A rule posts once when it fires and once when it clears." : "The operator sets the rules.",
      operator && button("New alert rule", () => alertRuleForm({ account }), "primary"),
    ),
    card(
      "Now",
      false,
      table(
        alerts,
        (alert) => `${alert.rule}/${alert.account}/${alert.queue}/${alert.topic}`,
        [
          ...alertColumns((/** @type {Api.Alert} */ alert) => alert),
          { title: "Since", cell: ({ since }) => moment(since) },
        ],
        empty("Nothing is firing."),
      ),
    ),
    rules && rulesCard(rules.rules.filter((rule) => !account || !rule.account || rule.account === account)),
    history && historyCard(route, history),
  ];
}
