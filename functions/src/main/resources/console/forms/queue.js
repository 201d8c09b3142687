import { call } from "../core/api.js";
import { go, href } from "../core/route.js";
import { confirm, openForm } from "../ui/dialog.js";
import { NAME_HINT, ownerField } from "./account.js";

/** The label and the default of each attribute that is a number. */
const NUMBERS = /** @type {const} */ ([
  ["visibilityTimeout", "Visibility timeout in seconds", "30"],
  ["messageRetentionPeriod", "Retention in seconds", "345600"],
  ["delaySeconds", "Delay in seconds", "0"],
  ["pollingWaitSeconds", "Long poll in seconds", "0"],
  ["maximumMessageSize", "Largest message in bytes", "65536"],
]);

/** @param {Api.Queue} [queue] @returns {Field[]} */
const attributeFields = (queue) => [
  ...NUMBERS.map(
    ([name, label, usual]) =>
      /** @type {Field} */ ({
        name,
        label,
        type: "integer",
        value: queue?.[name],
        placeholder: usual,
        required: Boolean(queue),
        wide: name === "maximumMessageSize",
      }),
  ),
  {
    name: "deadLetterQueue",
    label: "Dead-letter queue",
    value: queue?.dlqPolicy.deadLetterTargetQueue,
    placeholder: "None",
  },
  {
    name: "maxReceiveCount",
    label: "Receives before a message goes there",
    type: "integer",
    value: queue?.dlqPolicy.maxReceiveCount ?? 5,
  },
];

/** @param {Values} values */
function attributesOf(values) {
  const deadLetterTargetQueue = values.text("deadLetterQueue");
  return {
    ...Object.fromEntries(NUMBERS.map(([name]) => [name, values.number(name)])),
    dlqPolicy: deadLetterTargetQueue
      ? { deadLetterTargetQueue, maxReceiveCount: values.number("maxReceiveCount") }
      : { enabled: false },
  };
}

/** @param {string | undefined} account */
export const createQueue = (account) =>
  openForm({
    title: "Create a queue",
    fields: [
      { name: "queue", label: "Name", hint: NAME_HINT, required: true, wide: Boolean(account) },
      ownerField(account),
      ...attributeFields(),
    ],
    submit: "Create",
    async action(values) {
      const queue = values.text("queue");
      await call(account ?? values.text("account") ?? "", "createQueue", { queue, ...attributesOf(values) });
      return `The queue ${queue} is there.`;
    },
  });

/** @param {string} account @param {string} queue */
export const editQueue = async (account, queue) =>
  openForm({
    title: `Queue ${queue}`,
    fields: attributeFields(await call(account, "getQueue", { queue })),
    submit: "Save",
    async action(values) {
      await call(account, "updateQueue", { queue, ...attributesOf(values) });
      return `The queue ${queue} is saved.`;
    },
  });

/** @param {string} account @param {string} queue */
export const deleteQueue = (account, queue) =>
  confirm("Delete", `the queue ${queue}`, "Its messages go with it. This cannot be undone.", async () => {
    await call(account, "deleteQueue", { queue });
    go(href("queues"));
    return `The queue ${queue} is deleted.`;
  });
