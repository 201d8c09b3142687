import { call, read, write } from "../core/api.js";
import { number } from "../core/format.js";
import { confirm, openForm } from "../ui/dialog.js";

const GIB = 2 ** 30;

/** @param {string} account */
export async function editQuota(account) {
  const [quota, { accounts }] = await Promise.all([
    read(`accounts/${account}/quota`),
    read("usage/accounts", { account }),
  ]);
  const inForce = accounts[0]?.quota ?? 0;
  openForm({
    title: `Quota of ${account}`,
    intro: [
      inForce > quota.tps && `A grant puts ${number(inForce)} TPS in force now. `,
      "Saving revokes grants and reservations above the self-service maximum.",
    ],
    fields: [
      { name: "tps", label: "TPS", type: "integer", value: quota.tps, hint: "Across all instances.", required: true },
      {
        name: "elasticCeiling",
        label: "Elastic ceiling",
        type: "decimal",
        value: quota.elasticCeiling,
        hint: "Times the quota, while there is room. 1 is a hard cap.",
      },
      {
        name: "selfServiceMaxTps",
        label: "Self-service maximum",
        type: "integer",
        value: quota.selfServiceMaxTps > quota.tps ? quota.selfServiceMaxTps : undefined,
        placeholder: "The same as TPS",
        hint: "What the account gets just by applying.",
      },
      { name: "storedGiB", label: "Storage limit in GiB", type: "decimal", value: quota.maxStoredBytes / GIB },
    ],
    submit: "Save",
    async action(values) {
      const storedGiB = values.number("storedGiB");
      await write("PUT", ["accounts", account, "quota"], {
        tps: values.number("tps"),
        elasticCeiling: values.number("elasticCeiling"),
        selfServiceMaxTps: values.number("selfServiceMaxTps"),
        maxStoredBytes: storedGiB && Math.round(storedGiB * GIB),
      });
      return `The quota of ${account} is set.`;
    },
  });
}

/** @param {string} account */
export async function applyForQuota(account, forPeak = false) {
  const { quota } = await call(account, "getQuota", {});
  openForm({
    title: forPeak ? "Reserve for a peak" : "Apply for a higher quota",
    intro: `The quota is ${number(quota.tps)} TPS. The operator decides on anything above ${number(quota.selfServiceMaxTps)}.`,
    fields: [
      { name: "tps", label: "TPS", type: "integer", required: true, wide: true },
      forPeak && { name: "startTime", label: "From", type: "datetime-local", required: true },
      forPeak && { name: "endTime", label: "Until", type: "datetime-local", required: true },
      { name: "reason", label: "Reason", wide: true },
    ],
    submit: "Apply",
    async action(values) {
      const ask = { tps: values.number("tps"), reason: values.text("reason") };
      const time = (/** @type {string} */ name) => Date.parse(values.text(name) ?? "");
      const { status } = await (forPeak
        ? call(account, "reserveQuota", { ...ask, startTime: time("startTime"), endTime: time("endTime") })
        : call(account, "applyForQuota", ask));
      return status === "GRANTED" ? "It is granted." : "It waits for the operator's decision.";
    },
  });
}

/** @param {Api.QuotaApplication} application @param {"Approve" | "Reject" | "Revoke"} verb */
export const decide = ({ applicationId, account, tps, reason }, verb) =>
  openForm({
    title: `${verb} ${number(tps)} TPS for ${account}?`,
    intro: reason,
    fields: [{ name: "note", label: "Note to the account", wide: true }],
    submit: verb,
    dangerous: verb !== "Approve",
    async action(values) {
      const decision = verb === "Approve" ? "approve" : "reject";
      await write("POST", ["quota-applications", String(applicationId), decision], { note: values.text("note") });
      return "The decision is in effect.";
    },
  });

/** @param {Api.QuotaApplication} application */
export const withdraw = ({ applicationId, account, tps }) =>
  confirm(
    "Withdraw",
    `the application for ${number(tps)} TPS`,
    "If it was granted, the higher quota ends now.",
    async () => {
      await call(account, "withdrawQuotaApplication", { applicationId });
      return "It is withdrawn.";
    },
  );
