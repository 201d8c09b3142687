/** The credential lives in this tab's storage and goes out as a header, so no other site can make use of it. */
const KEY = "esclusa.authorization";

/** @type {Api.Session} */
let holder = { consumerLimits: { count: 1, durationSeconds: 1, rate: 1 } };

export const session = {
  authorization: () => sessionStorage.getItem(KEY),
  ownAccount: () => holder.account,
  isOperator: () => !holder.account,
  consumerLimits: () => holder.consumerLimits,

  /** @param {string} authorization @param {Api.Session} described */
  open(authorization, described) {
    sessionStorage.setItem(KEY, authorization);
    holder = described;
  },

  /** Loading the page again drops everything that it has shown. */
  close() {
    sessionStorage.removeItem(KEY);
    location.replace(location.pathname);
  },
};
