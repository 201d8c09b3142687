import { session } from "./session.js";

const TIMEOUT_MILLIS = 20_000;
const BAD_CREDENTIAL = new Set(["Unauthorized", "InvalidAccessKeyId", "SignatureDoesNotMatch"]);

export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {string} code */
  constructor(message, status, code) {
    super(message);
    this.status = status;
    this.code = code;
  }

  isBadCredential() {
    return BAD_CREDENTIAL.has(this.code);
  }
}

/**
 * Paths are relative to the console, so that it works under a proxy's prefix.
 * @param {string} method @param {string} path @param {Record<string, string>} headers @param {object} [body]
 */
async function request(method, path, headers, body) {
  const response = await fetch(path, {
    method,
    headers: { Authorization: session.authorization() ?? "", ...headers },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  }).catch(() => {
    throw new ApiError("Esclusa does not answer.", 0, "");
  });
  if (response.ok) {
    return response.status === 204 ? undefined : response.json();
  }
  // A flow rule or a proxy may answer with a page of its own.
  const problem = await response.json().catch(() => null);
  const policy = response.headers.get("x-esclusa-throttle");
  const message = problem?.message ?? `The answer was ${response.status}.`;
  throw new ApiError(policy ? `Throttled (${policy}). ${message}` : message, response.status, problem?.code ?? "");
}

/** @param {Query} query Its order is kept: an account's key may read only with `account` first. */
export function queryString(query) {
  const items = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return items.length ? `?${items.join("&")}` : "";
}

/** @param {string} authorization @returns {Promise<Api.Session>} */
export const readSession = (authorization) => request("GET", "session", { Authorization: authorization });

/**
 * @template {keyof Api.Reads} Path
 * @param {Path} path @param {Query} [query] @returns {Promise<Api.Reads[Path]>}
 */
export const read = (path, query = {}) => request("GET", `../admin/${path}${queryString(query)}`, {});

/** @param {"PUT" | "POST" | "DELETE"} method @param {string[]} segments @param {object} [body] @returns {Promise<unknown>} */
export const write = (method, segments, body) =>
  request(method, `../admin/${segments.map(encodeURIComponent).join("/")}`, {}, body);

/**
 * A PUT would silently replace a rule of the same name.
 * @param {"flow-rules" | "alert-rules"} kind @param {string} name
 */
export async function requireUnused(kind, name) {
  const { rules } = await read(kind, { prefix: name, pageSize: 1 });
  if (rules[0]?.name === name) {
    throw new Error(`There is already a rule ${name}. Choose another name.`);
  }
}

/**
 * Calls a function as the account, or as the operator on its behalf.
 * @template {string} Name
 * @param {string} account @param {Name} name @param {object} body @returns {Promise<Api.Answers[Name]>}
 */
export const call = (account, name, body) =>
  request("POST", `../fn/${name}`, session.isOperator() ? { "x-esclusa-account": account } : {}, body);

/** @param {unknown} failure */
export const messageOf = (failure) => (failure instanceof Error ? failure.message : String(failure));
