import { read, requireUnused, write } from "../core/api.js";
import { number } from "../core/format.js";
import { refresh } from "../core/live.js";
import { go, href } from "../core/route.js";
import { confirm, openForm } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

export const OWN_APPLICATION = "esclusa";

/** @param {Api.Refusal | undefined} refusal @returns {Field[]} */
const refusalFields = (refusal) => [
  { name: "status", label: "Refusal’s status", type: "integer", value: refusal?.status, placeholder: "429" },
  { name: "contentType", label: "Refusal’s content type", value: refusal?.contentType, placeholder: "text/plain" },
  {
    name: "body",
    label: "Refusal’s body",
    type: "lines",
    value: refusal?.body,
    placeholder: "Leave all three empty for the usual 429.",
  },
];

/** @param {Values} values */
function refusalOf(values) {
  const refusal = {
    status: values.number("status"),
    contentType: values.text("contentType"),
    body: values.verbatim("body"),
  };
  return Object.values(refusal).some((value) => value !== undefined) ? refusal : undefined;
}

/** A name that says what the rule is about. @param {Partial<Api.FlowRule>} rule */
const suggestName = (rule) =>
  rule.interface &&
  [rule.account, rule.interface]
    .join("-")
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 64);

/** @param {Partial<Api.FlowRule>} rule Without a name, it is a new one. @param {string} [qpsHint] */
const ruleForm = (rule, qpsHint) =>
  openForm({
    title: rule.name ? `Flow rule ${rule.name}` : "New flow rule",
    fields: [
      {
        name: "qps",
        label: "Threshold in QPS",
        type: "decimal",
        value: rule.qps,
        hint: qpsHint ?? "0 refuses everything.",
        required: true,
      },
      {
        name: "scope",
        label: "Counted",
        choices: { INSTANCE: "On each instance", CLUSTER: "Over all instances" },
        value: rule.scope,
      },
      {
        name: "effect",
        label: "Beyond it",
        choices: { FAST_FAILURE: "Refuse at once", WAITING_IN_LINE: "Wait in line" },
        value: rule.effect,
      },
      {
        name: "timeoutMs",
        label: "Longest wait in line, in ms",
        type: "integer",
        value: rule.timeoutMs,
        placeholder: "500",
      },
      { name: "application", label: "Application", value: rule.application, required: true },
      {
        name: "interface",
        label: "Interface",
        value: rule.interface,
        placeholder: "A name, or a pattern with *",
        required: true,
      },
      { name: "account", label: "Account", value: rule.account, placeholder: "Any" },
      { name: "queue", label: "Queue", value: rule.queue, placeholder: "Any" },
      !rule.name && { name: "name", label: "Rule’s name", value: suggestName(rule), required: true, wide: true },
      { name: "enabled", label: "Switched on", type: "checkbox", value: rule.enabled ?? true },
      { name: "dryRun", label: "Dry run: count, but refuse nothing", type: "checkbox", value: rule.dryRun },
      ...refusalFields(rule.refusal),
    ],
    submit: "Save",
    async action(values) {
      const name = rule.name ?? values.text("name") ?? "";
      const application = values.text("application");
      if (!rule.name) await requireUnused("flow-rules", name);
      await write("PUT", ["flow-rules", name], {
        application,
        interface: values.verbatim("interface") === rule.interface ? rule.interface : values.text("interface"),
        account: values.text("account"),
        queue: values.text("queue"),
        qps: values.number("qps"),
        scope: values.text("scope"),
        effect: values.text("effect"),
        timeoutMs: values.number("timeoutMs"),
        enabled: values.flag("enabled"),
        dryRun: values.flag("dryRun"),
        refusal: refusalOf(values),
      });
      if (application !== rule.application) go(href("applications", { application }));
      return `The rule ${name} is saved. Every instance obeys within a second.`;
    },
  });

/** @param {Partial<Api.FlowRule>} target @param {number} [passedQps] */
export const addRule = (target, passedQps) =>
  ruleForm(target, passedQps === undefined ? undefined : `${number(passedQps)} pass now, over all instances.`);

/** @param {string} name */
export const editRule = async (name) => ruleForm(await read(`flow-rules/${name}`));

/** It reads the rule again, so as not to undo another's edit. @param {string} name @param {boolean} enabled */
export async function switchRule(name, enabled) {
  await write("PUT", ["flow-rules", name], { ...(await read(`flow-rules/${name}`)), enabled });
  toast(`The rule ${name} is switched ${enabled ? "on" : "off"}.`, "good");
  refresh();
}

/** @param {string} name */
export const deleteRule = (name) =>
  confirm("Delete", `the rule ${name}`, "Requests that wait in its line go through.", async () => {
    await write("DELETE", ["flow-rules", name]);
    return `The rule ${name} is deleted.`;
  });

/** @param {Api.FlowApplication} application */
export const editApplication = ({ name, account, refusal }) =>
  openForm({
    title: `Application ${name}`,
    intro: "Its refusal is the answer of every rule that has none of its own.",
    fields: [
      name !== OWN_APPLICATION && {
        name: "account",
        label: "Owner",
        value: account,
        hint: "Rules that name no account apply to it alone.",
        wide: true,
      },
      ...refusalFields(refusal),
    ],
    submit: "Save",
    async action(values) {
      await write("PUT", ["applications", name], { account: values.text("account"), refusal: refusalOf(values) });
      return `The application ${name} is saved.`;
    },
  });
