import { resourceTiles, roughly } from "../cards/resources.js";
import { call, read } from "../core/api.js";
import { h } from "../core/dom.js";
import { bytes, counted, duration, moment, number } from "../core/format.js";
import { once } from "../core/live.js";
import { href } from "../core/route.js";
import { moveBack, peek, purge, sendMessage } from "../forms/messages.js";
import { deleteQueue, editQueue } from "../forms/queue.js";
import { button, card, empty, failed, heading, link, tile } from "../ui/parts.js";

/** @param {Api.Queue} queue */
function attributes(queue) {
  const { deadLetterTargetQueue: target, maxReceiveCount = 0 } = queue.dlqPolicy;
  const deadLetters = target && [
    "To ",
    link(target, href("queues", { name: target })),
    ` after ${counted(maxReceiveCount, "receive")}`,
  ];
  return h(
    "dl",
    {},
    Object.entries({
      "Visibility timeout": duration(queue.visibilityTimeout * 1000),
      Retention: duration(queue.messageRetentionPeriod * 1000),
      Delay: queue.delaySeconds ? duration(queue.delaySeconds * 1000) : "None",
      "Long poll": queue.pollingWaitSeconds ? duration(queue.pollingWaitSeconds * 1000) : "None",
      "Largest message": bytes(queue.maximumMessageSize),
      "Dead letters": deadLetters || "No policy",
      Created: moment(queue.createTime),
    }).map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
  );
}

/** @param {string} account @param {string} name */
export async function queuePage(account, name) {
  const [{ queues }, queue] = await Promise.all([
    read("usage/queues", { account, prefix: name, pageSize: 1 }),
    once("queue", () => call(account, "getQueue", { queue: name })),
  ]);
  const usage = queues[0];
  const all = link("Queues", href("queues"));
  if (usage?.name !== name)
    return [heading([all, ` / ${name}`], ""), empty(`The account ${account} has no such queue.`)];
  const { active, inactive, delayed } = usage.backlog;
  return [
    heading(
      [all, ` / ${name}`],
      `Of the account ${account}.`,
      button("Send", () => sendMessage(account, name), "primary"),
      button("Peek", () => peek(account, name)),
      button("Move dead letters back", () => moveBack(account, name)),
      button("Purge", () => purge(account, name), "danger"),
      button("Delete", () => deleteQueue(account, name), "danger"),
    ),
    resourceTiles(
      usage,
      tile("Ready", roughly(usage, number(active)), `And ${number(delayed)} delayed`),
      tile("In flight", roughly(usage, number(inactive)), "Received, not deleted yet", "plain", href("consumers")),
    ),
    card(
      "Attributes",
      button("Edit", () => editQueue(account, name)),
      queue instanceof Error ? failed(queue) : attributes(queue),
    ),
  ];
}
