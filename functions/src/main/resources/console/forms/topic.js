import { call } from "../core/api.js";
import { go, href } from "../core/route.js";
import { confirm, openForm } from "../ui/dialog.js";
import { NAME_HINT, ownerField } from "./account.js";

/** @param {number} value @returns {Field} */
const sizeField = (value) => ({
  name: "size",
  label: "Largest message in bytes",
  type: "integer",
  value,
  required: true,
  wide: true,
});

/** @param {string | undefined} account */
export const createTopic = (account) =>
  openForm({
    title: "Create a topic",
    fields: [
      { name: "topic", label: "Name", hint: NAME_HINT, required: true, wide: Boolean(account) },
      ownerField(account),
      sizeField(65536),
    ],
    submit: "Create",
    async action(values) {
      const topic = values.text("topic");
      await call(account ?? values.text("account") ?? "", "createTopic", {
        topic,
        maximumMessageSize: values.number("size"),
      });
      return `The topic ${topic} is there.`;
    },
  });

/** @param {string} account @param {string} topic */
export const editTopic = async (account, topic) =>
  openForm({
    title: `Topic ${topic}`,
    fields: [sizeField((await call(account, "getTopic", { topic })).maximumMessageSize)],
    submit: "Save",
    async action(values) {
      await call(account, "updateTopic", { topic, maximumMessageSize: values.number("size") });
      return `The topic ${topic} is saved.`;
    },
  });

/** @param {string} account @param {string} topic */
export const deleteTopic = (account, topic) =>
  confirm("Delete", `the topic ${topic}`, "Its subscriptions go with it, and what they have yet to push.", async () => {
    await call(account, "deleteTopic", { topic });
    go(href("topics"));
    return `The topic ${topic} is deleted.`;
  });

/** @param {string} account @param {string} topic @param {Api.Subscription} [old] */
export const subscriptionForm = (account, topic, old) =>
  openForm({
    title: old ? `Subscription ${old.subscription}` : `Subscribe to ${topic}`,
    fields: [
      !old && { name: "subscription", label: "Name", hint: NAME_HINT, required: true, wide: true },
      {
        name: "endpoint",
        label: "Endpoint",
        value: old?.endpoint,
        placeholder: "queues/orders, or a URL",
        required: true,
        wide: true,
      },
      { name: "filterTag", label: "Only messages with the tag", value: old?.filterTag, placeholder: "All messages" },
      {
        name: "format",
        label: "Format",
        choices: { XML: "XML", JSON: "JSON", SIMPLIFIED: "The body alone" },
        value: old?.notifyContentFormat,
      },
      {
        name: "strategy",
        label: "Retries",
        choices: { BACKOFF_RETRY: "Backoff", EXPONENTIAL_DECAY_RETRY: "Exponential decay" },
        value: old?.notifyStrategy,
      },
      {
        name: "deadLetterQueue",
        label: "Dead-letter queue",
        value: old?.dlqPolicy.deadLetterTargetQueue,
        placeholder: "None",
      },
    ],
    submit: "Save",
    async action(values) {
      const deadLetterTargetQueue = values.text("deadLetterQueue");
      await call(account, old ? "updateSubscription" : "subscribe", {
        topic,
        subscription: old?.subscription ?? values.text("subscription"),
        endpoint: values.text("endpoint"),
        filterTag: values.text("filterTag") ?? "",
        notifyContentFormat: values.text("format"),
        notifyStrategy: values.text("strategy"),
        dlqPolicy: { enabled: Boolean(deadLetterTargetQueue), deadLetterTargetQueue },
      });
      return "The subscription is saved.";
    },
  });

/** @param {string} account @param {string} topic @param {string} subscription */
export const unsubscribe = (account, topic, subscription) =>
  confirm("Delete", `the subscription ${subscription}`, "What it has yet to push is dropped.", async () => {
    await call(account, "unsubscribe", { topic, subscription });
    return `The subscription ${subscription} is deleted.`;
  });
