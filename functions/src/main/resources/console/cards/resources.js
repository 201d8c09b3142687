import { bytes, duration, number } from "../core/format.js";
import { href } from "../core/route.js";
import { empty, link, tile, tiles, trouble } from "../ui/parts.js";
import { accountColumn, table } from "../ui/table.js";

/** What the pages of queues and of topics share. */

export const PAGE_SIZE = 50;

/** A deep backlog's figures are some seconds old. @param {Api.ResourceUsage} usage @param {string} figure */
export const roughly = ({ exact }, figure) => (exact || figure === "0" ? figure : `≈ ${figure}`);

/**
 * @param {Route} route @param {"Queue" | "Topic"} kind @param {Api.ResourceUsage[]} rows
 * @param {Column<Api.ResourceUsage>[]} backlog @param {(row: Api.ResourceUsage) => Child} actions @param {string} advice
 */
export const resourceTable = (route, kind, rows, backlog, actions, advice) =>
  table(
    rows,
    ({ account, name }) => `${account}/${name}`,
    [
      { title: kind, cell: ({ account, name }) => link(name, href(route.page, { account, name })) },
      accountColumn(route),
      { title: "TPS", kind: "number", cell: ({ tps }) => number(tps) },
      { title: "Refused/s", kind: "number", cell: ({ refusedPerSecond }) => trouble(refusedPerSecond) },
      ...backlog,
      { title: "Oldest", kind: "number", cell: ({ oldestAgeMillis }) => duration(oldestAgeMillis) },
      { title: "Stored", kind: "number", cell: (row) => roughly(row, bytes(row.storedBytes)) },
      { title: "", kind: "actions", cell: actions },
    ],
    route.query.prefix
      ? empty(`No name starts with ${route.query.prefix}.`)
      : empty(`There are no ${route.page} yet.`, advice),
  );

/** @param {Api.ResourceUsage} usage @param {Child[]} backlog */
export const resourceTiles = (usage, ...backlog) =>
  tiles(
    tile(
      "TPS",
      number(usage.tps),
      `${number(usage.refusedPerSecond)} refused a second`,
      usage.refusedPerSecond ? "bad" : "plain",
    ),
    backlog,
    tile("Oldest message", duration(usage.oldestAgeMillis), "Since it was sent"),
    tile("Stored", roughly(usage, bytes(usage.storedBytes)), "Counts towards the account's limit"),
  );
