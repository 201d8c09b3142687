import { read, write } from "../core/api.js";
import { duration, moment, number, words } from "../core/format.js";
import { refresh } from "../core/live.js";
import { href } from "../core/route.js";
import { session } from "../core/session.js";
import { openForm } from "../ui/dialog.js";
import { badge, button, card, code, empty, heading, link, meter, note, segments } from "../ui/parts.js";
import { accountColumn, table } from "../ui/table.js";

/** Each account takes a request of its own. */
const MAX_ACCOUNTS = 10;
const MAX_ROWS = 200;
const CLOSE_SHARE = 0.5;

/** @typedef {Api.Consumer & {account: string}} Row */

/** How far the consumer is on its way to each trigger. @param {Api.Consumer} consumer */
function sharesOf({ undeleted, durationSeconds, peakRate }) {
  const limits = session.consumerLimits();
  return {
    COUNT: undeleted / limits.count,
    DURATION: durationSeconds / limits.durationSeconds,
    RATE: peakRate / limits.rate,
  };
}

/** @param {Api.Consumer} consumer */
const closeness = (consumer) => Math.max(...Object.values(sharesOf(consumer)));

/** @param {Api.Consumer} consumer */
function state(consumer) {
  const { reason, throttled, pace = 0, markedAt = 0, exemptUntil = 0 } = consumer;
  if (reason) {
    const effect = throttled ? `slowed to ${number(pace)}/s` : "not slowed";
    return [
      badge(`Marked by ${reason.toLowerCase()}`, throttled ? "bad" : "warn"),
      note(` at ${moment(markedAt)}, ${effect}`),
    ];
  }
  if (exemptUntil > Date.now()) return [badge("Exempt", "plain"), note(` until ${moment(exemptUntil)}`)];
  return closeness(consumer) >= CLOSE_SHARE ? badge("Close to a mark", "warn") : badge("Healthy", "good");
}

/** @param {Row} consumer */
const release = ({ account, queue, accessKeyId, consumerId }) =>
  openForm({
    title: `Release ${consumerId || accessKeyId}`,
    intro: `It receives from ${queue} at full speed again. If it still does not delete, it will be marked again.`,
    fields: [
      {
        name: "exemptSeconds",
        label: "Keep it from being marked for",
        choices: { 0: "No time", 600: "10 minutes", 3600: "An hour", 86400: "A day" },
        wide: true,
      },
    ],
    submit: "Release",
    async action(values) {
      const exemptSeconds = values.number("exemptSeconds");
      await write("POST", ["accounts", account, "consumers", "release"], {
        queue,
        accessKeyId,
        consumerId,
        exemptSeconds,
      });
      return "The consumer is released.";
    },
  });

/** @param {string} account */
async function guardMode(account) {
  const { mode } = await read(`accounts/${account}/guard`);
  if (!session.isOperator()) return note(`Guard: ${words(mode)}`);
  const set = (/** @type {string} */ chosen) =>
    write("PUT", ["accounts", account, "guard"], { mode: chosen }).then(refresh);
  return [
    note("Guard"),
    segments(
      "Guard",
      ["ENFORCE", "OBSERVE", "OFF"].map((name) => [name, words(name)]),
      mode,
      set,
    ),
  ];
}

/** The accounts with marked consumers, and then the busiest. */
async function accountsToLookAt() {
  const { accounts } = await read("usage/accounts");
  return accounts.toSorted((one, other) => other.markedConsumers - one.markedConsumers).map(({ account }) => account);
}

/** @param {Route} route */
export async function consumersPage(route) {
  const accounts = route.account ? [route.account] : await accountsToLookAt();
  const lists = await Promise.all(
    accounts.slice(0, MAX_ACCOUNTS).map(async (account) => {
      const { consumers } = await read(`accounts/${account}/consumers`);
      return consumers.map((consumer) => ({ ...consumer, account }));
    }),
  );
  const rows = lists
    .flat()
    .sort((one, other) => Number(!one.reason) - Number(!other.reason) || closeness(other) - closeness(one));
  const limits = session.consumerLimits();
  return [
    heading(
      "Consumers",
      `One is marked and slowed when its undeleted messages reach ${number(limits.count)}, span more than ${duration(limits.durationSeconds * 1000)}, or exceed ${number(limits.rate)} in one second.`,
      route.account && (await guardMode(route.account)),
    ),
    card(
      "Marked first, then the closest",
      [
        rows.length > MAX_ROWS && note(`${MAX_ROWS} of ${number(rows.length)}.`),
        accounts.length > MAX_ACCOUNTS && note(`From ${MAX_ACCOUNTS} accounts: those with marks, then the busiest.`),
      ],
      table(
        rows.slice(0, MAX_ROWS),
        (row) => `${row.account}/${row.queue}/${row.accessKeyId}/${row.consumerId}`,
        [
          {
            title: "Consumer",
            cell: ({ consumerId, accessKeyId }) => [consumerId && code(consumerId), " ", note(accessKeyId)],
          },
          accountColumn(route),
          { title: "Queue", cell: ({ account, queue }) => link(queue, href("queues", { account, name: queue })) },
          { title: "State", kind: "wide", cell: state },
          { title: "Count", cell: (row) => meter(sharesOf(row).COUNT, number(row.undeleted)) },
          {
            title: "Duration",
            cell: (row) =>
              meter(sharesOf(row).DURATION, row.durationSeconds ? duration(row.durationSeconds * 1000) : "0"),
          },
          { title: "Rate", cell: (row) => meter(sharesOf(row).RATE, `${number(row.peakRate)}/s`) },
          session.isOperator() && {
            title: "",
            kind: "actions",
            cell: (row) => row.reason && button("Release", () => release(row)),
          },
        ],
        empty(
          "Nobody has received messages lately.",
          "Give each worker a consumerId, so that a broken one is slowed alone.",
        ),
      ),
    ),
  ];
}
