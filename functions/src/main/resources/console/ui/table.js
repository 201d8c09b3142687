import { h } from "../core/dom.js";
import { accountLink } from "./parts.js";

/**
 * On a narrow screen each row becomes a block, whose cells carry their column's title.
 * @template Row
 * @param {Row[]} rows @param {(row: Row) => unknown} keyOf @param {(Column<Row> | false)[]} allColumns @param {Child} ifEmpty
 */
export function table(rows, keyOf, allColumns, ifEmpty) {
  if (!rows.length) return ifEmpty;
  const columns = allColumns.filter((column) => column !== false);
  const head = columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, h("span", {}, title)));
  const body = rows.map((row) =>
    h(
      "tr",
      { "data-key": String(keyOf(row)) },
      columns.map(({ title, kind, cell }) => h("td", { class: kind, "data-title": title }, cell(row))),
    ),
  );
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/** Left out while a single account is in view. @param {Route} route @returns {Column<{account?: string}> | false} */
export const accountColumn = (route) =>
  !route.account && { title: "Account", cell: ({ account }) => account && accountLink(account) };
