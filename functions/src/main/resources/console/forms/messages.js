import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted, moment } from "../core/format.js";
import { confirm, openDialog, openForm } from "../ui/dialog.js";
import { button, code, empty, note } from "../ui/parts.js";

const MAX_PEEKED = 16;

/** @type {Field} */
const BODY = { name: "body", label: "Body", type: "lines", required: true };

/** @param {string} account @param {string} queue */
export const sendMessage = (account, queue) =>
  openForm({
    title: `Send to ${queue}`,
    fields: [
      BODY,
      { name: "delaySeconds", label: "Delay in seconds", type: "integer", placeholder: "The queue's" },
      { name: "priority", label: "Priority", type: "integer", placeholder: "8", hint: "From 1, the highest, to 16." },
    ],
    submit: "Send",
    async action(values) {
      const message = {
        body: values.verbatim("body"),
        delaySeconds: values.number("delaySeconds"),
        priority: values.number("priority"),
      };
      return `Sent as ${(await call(account, "send", { queue, ...message })).messageId}.`;
    },
  });

/** @param {string} account @param {string} topic */
export const publish = (account, topic) =>
  openForm({
    title: `Publish to ${topic}`,
    fields: [BODY, { name: "tag", label: "Tag", placeholder: "None", wide: true }],
    submit: "Publish",
    async action(values) {
      const { messageId } = await call(account, "publish", {
        topic,
        body: values.verbatim("body"),
        tag: values.text("tag"),
      });
      return `Published as ${messageId}.`;
    },
  });

/** @param {Api.Message} message */
function show({ messageId, body, enqueueTime, dequeueCount, priority, properties, systemProperties }) {
  const pairs = [properties, systemProperties].flatMap((group) => Object.entries(group ?? {}));
  return h(
    "article",
    { class: "message" },
    note(
      code(messageId),
      ` · sent ${moment(enqueueTime)} · priority ${priority} · received ${counted(dequeueCount, "time")}`,
    ),
    h("pre", {}, body),
    pairs.map(([name, value]) => note(name, " ", code(typeof value === "string" ? value : JSON.stringify(value)))),
  );
}

/** @param {string} account @param {string} queue */
export async function peek(account, queue) {
  const { messages } = await call(account, "peek", { queue, maxMessages: MAX_PEEKED });
  openDialog(`Next in ${queue}`, (close) => [
    h(
      "div",
      { class: "messages", tabindex: 0 },
      messages.length
        ? messages.map(show)
        : empty("No message is ready.", "Those in flight and those that are delayed do not show."),
    ),
    h("footer", {}, note(`Up to ${MAX_PEEKED}. Looking changes nothing.`), button("Close", close)),
  ]);
}

/**
 * Goes through the whole queue, a call at a time, unless the dialog is closed first.
 * @param {string} account @param {string} queue @param {"purgeQueue" | "redriveDeadLetters"} name @param {string} done
 * @returns {FormSpec["action"]}
 */
const untilDone = (account, queue, name, done) => async (_, report) => {
  const dialog = document.querySelector("dialog");
  let total = 0;
  /** @type {string | undefined} */
  let marker;
  do {
    /** @type {Api.Progress} */
    const progress = await call(account, name, { queue, marker });
    total += progress.messages;
    marker = progress.nextMarker;
    report(`${done} ${counted(total, "message")} so far.`);
  } while (marker && dialog?.open);
  return `${done} ${counted(total, "message")}${marker ? ", and stopped" : ""}.`;
};

/** @param {string} account @param {string} queue */
export const purge = (account, queue) =>
  confirm(
    "Purge",
    `the queue ${queue}`,
    "This removes all its messages, also those in flight and those that are delayed. It cannot be undone.",
    untilDone(account, queue, "purgeQueue", "Removed"),
  );

/** @param {string} account @param {string} queue */
export const moveBack = (account, queue) =>
  openForm({
    title: `Move the dead letters in ${queue} back?`,
    intro:
      "Each goes back to the queue or subscription that it came from, as if newly sent. Other messages stay, and so do those in flight.",
    fields: [],
    submit: "Move back",
    action: untilDone(account, queue, "redriveDeadLetters", "Moved back"),
  });
