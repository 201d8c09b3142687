import { duration, exact } from "../core/format.js";
import { deleteRule, editRule, switchRule } from "../forms/rule.js";
import { badge, button, card, code, empty, toggle } from "../ui/parts.js";
import { table } from "../ui/table.js";

/** @param {Api.FlowRule} rule */
const thresholdOf = ({ qps, scope }) => `${exact(qps)} QPS ${scope === "CLUSTER" ? "in all" : "per instance"}`;

/** @param {Api.FlowRule} rule */
export const ruleSwitch = ({ name, enabled }) => toggle(`Rule ${name}`, enabled, () => switchRule(name, !enabled));

/** @param {Api.FlowRule[]} rules */
export const rulesCard = (rules) =>
  card(
    "Flow rules",
    false,
    table(
      rules,
      ({ name }) => name,
      [
        {
          title: "Rule",
          cell: (rule) => [ruleSwitch(rule), " ", rule.name, " ", rule.dryRun && badge("Dry run", "warn")],
        },
        { title: "Interface", cell: (rule) => code(rule.interface) },
        {
          title: "Applies to",
          cell: ({ account, queue }) => [account ?? "Any account", queue && ", queue ", queue && code(queue)],
        },
        { title: "Threshold", cell: thresholdOf },
        {
          title: "Beyond it",
          cell: ({ effect, timeoutMs }) =>
            effect === "FAST_FAILURE" ? "Refuse at once" : `Wait up to ${duration(timeoutMs)}`,
        },
        {
          title: "",
          kind: "actions",
          cell: ({ name }) => [
            button("Edit", () => editRule(name)),
            button("Delete", () => deleteRule(name), "danger"),
          ],
        },
      ],
      empty(
        "This application has no rules.",
        "A rule caps the requests a second of one interface. Add one from its row above.",
      ),
    ),
  );
