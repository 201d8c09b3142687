import { read, requireUnused, write } from "../core/api.js";
import { refresh } from "../core/live.js";
import { confirm, openForm } from "../ui/dialog.js";
import { NAME_HINT } from "./account.js";

/** @type {Record<string, string>} */
export const METRICS = {
  QUOTA_SHARE: "Share of quota",
  TPS: "TPS",
  REFUSALS: "Refusals a second",
  BACKLOG: "Backlog",
  STORED_BYTES: "Stored bytes",
  MARKED_CONSUMERS: "Marked consumers",
};

/** @param {Partial<Api.AlertRule>} rule Without a name, it is a new one. */
export const alertRuleForm = (rule) =>
  openForm({
    title: rule.name ? `Alert rule ${rule.name}` : "New alert rule",
    fields: [
      !rule.name && { name: "name", label: "Name", hint: NAME_HINT, required: true, wide: true },
      { name: "metric", label: "Figure", choices: METRICS, value: rule.metric },
      {
        name: "threshold",
        label: "Fires at or above",
        type: "decimal",
        value: rule.threshold ?? 0.8,
        hint: "For a share, 0.8 is 80%.",
        required: true,
      },
      { name: "forSeconds", label: "For at least, in seconds", type: "integer", value: rule.forSeconds ?? 60 },
      { name: "account", label: "Account", value: rule.account, placeholder: "Each, one by one" },
      { name: "queue", label: "Queue", value: rule.queue, placeholder: "A name, or * for each" },
      { name: "topic", label: "Or topic", value: rule.topic, placeholder: "A name, or * for each" },
      {
        name: "webhook",
        label: "Webhook",
        value: rule.webhook,
        placeholder: "Without one, the alert only shows here",
        wide: true,
      },
    ],
    submit: "Save",
    async action(values) {
      const name = rule.name ?? values.text("name") ?? "";
      if (!rule.name) await requireUnused("alert-rules", name);
      await write("PUT", ["alert-rules", name], {
        ...Object.fromEntries(
          ["metric", "account", "queue", "topic", "webhook"].map((field) => [field, values.text(field)]),
        ),
        threshold: values.number("threshold"),
        forSeconds: values.number("forSeconds"),
        enabled: rule.enabled,
      });
      return `The alert rule ${name} is saved.`;
    },
  });

/** @param {string} name @param {boolean} enabled */
export async function switchAlertRule(name, enabled) {
  await write("PUT", ["alert-rules", name], { ...(await read(`alert-rules/${name}`)), enabled });
  refresh();
}

/** @param {string} name */
export const deleteAlertRule = (name) =>
  confirm("Delete", `the alert rule ${name}`, "Its alerts clear.", async () => {
    await write("DELETE", ["alert-rules", name]);
    return `The alert rule ${name} is deleted.`;
  });
