export const NONE = "–";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const timeOfDay = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const dateAndTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** A measurement. @param {number} value */
export const number = (value) => (value < 10 ? small : whole).format(value);

/** A setting, which is not rounded. @param {number} value */
export const exact = (value) => precise.format(value);

/** @param {number} value */
export const compact = (value) => short.format(value);

/** @param {number} share */
export const percent = (share) => `${whole.format(share * 100)}%`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return `${number(size / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** @param {number | undefined} millis */
export function duration(millis) {
  if (millis === undefined) return NONE;
  if (millis < 1000) return `${number(millis)} ms`;
  if (millis < 120_000) return `${number(millis / 1000)} s`;
  if (millis < 7_200_000) return `${number(millis / 60_000)} min`;
  return millis < 172_800_000 ? `${number(millis / 3_600_000)} h` : `${number(millis / 86_400_000)} days`;
}

/** @param {number} epochMillis */
export const clock = (epochMillis) => timeOfDay.format(epochMillis);

/** With the date, unless it is today's. @param {number} epochMillis */
export const moment = (epochMillis) =>
  new Date(epochMillis).toDateString() === new Date().toDateString()
    ? clock(epochMillis)
    : dateAndTime.format(epochMillis);

/** `NO_WEBHOOK` becomes "No webhook". @param {string} constant */
export const words = (constant) =>
  constant.charAt(0).toUpperCase() + constant.slice(1).toLowerCase().replace(/[_-]/g, " ");
