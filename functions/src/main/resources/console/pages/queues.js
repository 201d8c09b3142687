import { PAGE_SIZE, resourceTable, roughly } from "../cards/resources.js";
import { read } from "../core/api.js";
import { number } from "../core/format.js";
import { peek, sendMessage } from "../forms/messages.js";
import { createQueue, editQueue } from "../forms/queue.js";
import { button, card, heading, pager, search } from "../ui/parts.js";
import { queuePage } from "./queue.js";

/** @param {Route} route */
export async function queuesPage(route) {
  const { account, query } = route;
  if (account && query.name) return queuePage(account, query.name);
  const { prefix, marker } = query;
  const { queues, nextMarker } = await read("usage/queues", { account, prefix, marker, pageSize: PAGE_SIZE });
  return [
    heading(
      "Queues",
      "Traffic and backlog, summed over all instances.",
      button("Create queue", () => createQueue(account), "primary"),
    ),
    card(
      "By name",
      search(route, "prefix", "Name starts with"),
      resourceTable(
        route,
        "Queue",
        queues,
        [
          { title: "Ready", kind: "number", cell: (row) => roughly(row, number(row.backlog.active)) },
          { title: "In flight", kind: "number", cell: (row) => roughly(row, number(row.backlog.inactive)) },
          { title: "Delayed", kind: "number", cell: (row) => roughly(row, number(row.backlog.delayed)) },
        ],
        (row) => [
          button("Send", () => sendMessage(row.account, row.name)),
          button("Peek", () => peek(row.account, row.name)),
          button("Edit", () => editQueue(row.account, row.name)),
        ],
        "Create one here, through the MNS API, or with the function createQueue.",
      ),
      pager(route, nextMarker),
    ),
  ];
}
