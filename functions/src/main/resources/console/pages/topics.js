import { PAGE_SIZE, resourceTable, roughly } from "../cards/resources.js";
import { read } from "../core/api.js";
import { number } from "../core/format.js";
import { publish } from "../forms/messages.js";
import { createTopic, editTopic } from "../forms/topic.js";
import { button, card, heading, pager, search } from "../ui/parts.js";
import { topicPage, unpushed } from "./topic.js";

/** @param {Route} route */
export async function topicsPage(route) {
  const { account, query } = route;
  if (account && query.name) return topicPage(route, account, query.name);
  const { prefix, marker } = query;
  const { topics, nextMarker } = await read("usage/topics", { account, prefix, marker, pageSize: PAGE_SIZE });
  return [
    heading(
      "Topics",
      "A topic's backlog is what it has yet to push to URLs.",
      button("Create topic", () => createTopic(account), "primary"),
    ),
    card(
      "By name",
      search(route, "prefix", "Name starts with"),
      resourceTable(
        route,
        "Topic",
        topics,
        [{ title: "To push", kind: "number", cell: (row) => roughly(row, number(unpushed(row))) }],
        (row) => [
          button("Publish", () => publish(row.account, row.name)),
          button("Edit", () => editTopic(row.account, row.name)),
        ],
        "A topic copies each message to the queues and URLs that subscribe to it.",
      ),
      pager(route, nextMarker),
    ),
  ];
}
