import { read } from "../core/api.js";
import { moment, words } from "../core/format.js";
import { card, code, empty, heading, note, pager } from "../ui/parts.js";
import { accountColumn, table } from "../ui/table.js";

/** @param {Route} route */
export async function changesPage(route) {
  const { changes, nextMarker } = await read("changes", {
    account: route.account,
    marker: route.query.marker,
    pageSize: 50,
  });
  return [
    heading("Changes", "Who changed accounts, keys, quotas, rules and marks, and when."),
    card(
      "Newest first",
      false,
      table(
        changes,
        ({ id }) => id,
        [
          { title: "Time", cell: ({ time }) => moment(time) },
          { title: "By", cell: ({ by, accessKeyId }) => (accessKeyId ? code(accessKeyId) : words(by)) },
          accountColumn(route),
          { title: "What", kind: "wide", cell: ({ kind, name }) => [words(kind), " ", name && code(name)] },
          { title: "Before", kind: "wide", cell: ({ before }) => note(before ?? "New") },
          { title: "After", kind: "wide", cell: ({ after }) => after ?? "Removed" },
        ],
        empty("Nothing has been changed."),
      ),
      pager(route, nextMarker),
    ),
  ];
}
