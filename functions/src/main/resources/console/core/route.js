import { queryString } from "./api.js";
import { session } from "./session.js";

/** What the page and the account can be. Both end up in paths. */
const NAME = /^[A-Za-z0-9-]+$/;

/** @returns {Route} */
export function currentRoute() {
  const [page = "", search] = location.hash.slice(2).split("?");
  const query = Object.fromEntries(new URLSearchParams(search));
  const chosen = NAME.test(query.account ?? "") ? query.account : undefined;
  return { page: NAME.test(page) ? page : "overview", account: session.ownAccount() ?? chosen, query };
}

/** The address of a page, for the account in view unless the query names another. @param {string} page @param {Query} [query] */
export const href = (page, query = {}) => `#/${page}${queryString({ account: currentRoute().account, ...query })}`;

/** The address of this page, with some of its query changed. @param {Query} changes */
export function hrefWith(changes) {
  const { page, query } = currentRoute();
  return href(page, { ...query, marker: undefined, ...changes });
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
}
