import { PAGE_SIZE, resourceTiles, roughly } from "../cards/resources.js";
import { call, read } from "../core/api.js";
import { NONE, number, words } from "../core/format.js";
import { once } from "../core/live.js";
import { href } from "../core/route.js";
import { publish } from "../forms/messages.js";
import { deleteTopic, editTopic, subscriptionForm, unsubscribe } from "../forms/topic.js";
import { button, card, code, empty, failed, heading, link, pager, tile } from "../ui/parts.js";
import { table } from "../ui/table.js";

/** @param {Api.ResourceUsage} topic */
export const unpushed = ({ backlog }) => backlog.active + backlog.inactive + backlog.delayed;

/** @param {string} account @param {string} topic @param {Api.Subscription[]} subscriptions */
const subscriptionTable = (account, topic, subscriptions) =>
  table(
    subscriptions,
    ({ subscription }) => subscription,
    [
      { title: "Subscription", cell: ({ subscription }) => subscription },
      { title: "Endpoint", kind: "wide", cell: ({ endpoint }) => code(endpoint) },
      { title: "Tag", cell: ({ filterTag }) => filterTag ?? NONE },
      { title: "Format", cell: ({ notifyContentFormat }) => notifyContentFormat },
      { title: "Retries", cell: ({ notifyStrategy }) => words(notifyStrategy) },
      { title: "Dead letters", cell: ({ dlqPolicy }) => dlqPolicy.deadLetterTargetQueue ?? NONE },
      {
        title: "",
        kind: "actions",
        cell: (row) => [
          button("Edit", () => subscriptionForm(account, topic, row)),
          button("Delete", () => unsubscribe(account, topic, row.subscription), "danger"),
        ],
      },
    ],
    empty("Nothing subscribes to this topic.", "What is published to it goes nowhere."),
  );

/** @param {Route} route @param {string} account @param {string} name */
export async function topicPage(route, account, name) {
  const listing = { topic: name, marker: route.query.marker, pageSize: PAGE_SIZE };
  const [{ topics }, page] = await Promise.all([
    read("usage/topics", { account, prefix: name, pageSize: 1 }),
    once("subscriptions", () => call(account, "listSubscriptions", listing)),
  ]);
  const usage = topics[0];
  const title = [link("Topics", href("topics")), ` / ${name}`];
  if (usage?.name !== name) return [heading(title, ""), empty(`The account ${account} has no such topic.`)];
  return [
    heading(
      title,
      `Of the account ${account}.`,
      button("Publish", () => publish(account, name), "primary"),
      button("Edit", () => editTopic(account, name)),
      button("Delete", () => deleteTopic(account, name), "danger"),
    ),
    resourceTiles(usage, tile("To push", roughly(usage, number(unpushed(usage))), "To subscribed URLs")),
    card(
      "Subscriptions",
      button("Subscribe", () => subscriptionForm(account, name)),
      page instanceof Error
        ? failed(page)
        : [subscriptionTable(account, name, page.subscriptions), pager(route, page.nextMarker)],
    ),
  ];
}
