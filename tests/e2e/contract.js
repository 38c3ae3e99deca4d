import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { request } from "node:http";
import { fileURLToPath, URL, URLSearchParams } from "node:url";

import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";

/**
 * @typedef {{name: string, in: string, required?: boolean, explode?: boolean,
 *   schema: object}} Parameter
 * @typedef {Record<string, {schema?: object}>} Content
 * @typedef {{headers?: Record<string, {required?: boolean, schema: object}>,
 *   content?: Content}} Answer
 * @typedef {{operationId: string, path: string, method: string, parameters: Parameter[],
 *   requestBody?: {content: Content}, responses: Record<string, Answer>}} Operation
 * @typedef {{path?: Record<string, string>, query?: Record<string, string>,
 *   headers?: Record<string, string>, body?: string | object}} Call
 * @typedef {{status: number, headers: import("node:http").IncomingHttpHeaders,
 *   text: string}} Heard
 */

const file = fileURLToPath(new URL("../../docs/openapi.yaml", import.meta.url));
const patienceMs = 60_000;

/** @param {import("ajv").Options} options */
const checker = (options) => formats.default(new Ajv2020({ allowUnionTypes: true, ...options }));
const exact = checker({});
// Queries, forms and headers carry numbers as text.
const textual = checker({ coerceTypes: true });

/** @type {(ajv: typeof exact, schema: object, value: unknown, what: string) => void} */
function requireMatch(ajv, schema, value, what) {
  assert.ok(ajv.validate(schema, value), `${what}: ${ajv.errorsText()}: ${JSON.stringify(value)}`);
}

/** @type {(content: Content, type: string | undefined, text: string, what: string) => void} */
function requireBody(content, type = "", text, what) {
  const [media] = type.split(";");
  assert.ok(media in content, `${what}: ${media} is not documented`);
  const { schema } = content[media];
  if (!schema) return;
  if (media === "application/x-www-form-urlencoded") {
    return requireMatch(textual, schema, Object.fromEntries(new URLSearchParams(text)), what);
  }
  requireMatch(exact, schema, media === "application/json" ? JSON.parse(text) : text, what);
}

/** @type {(operation: Operation, call: Call, type: string | undefined, body: string) => void} */
function requireRequest({ operationId, parameters, requestBody }, call, type, body) {
  for (const { name, in: place, required, explode, schema } of parameters) {
    const given = { path: call.path, query: call.query, header: call.headers }[place];
    const value = given?.[place === "header" ? name.toLowerCase() : name];
    const what = `${operationId}'s ${name}`;
    if (value === undefined) assert.ok(!required, `${what} is missing`);
    else requireMatch(textual, schema, explode === false ? value.split(",") : value, what);
  }
  if (requestBody) requireBody(requestBody.content, type, body, `${operationId}'s request`);
}

/** @type {(answer: Answer, heard: Heard, what: string) => void} */
function requireResponse({ headers = {}, content = {} }, heard, what) {
  for (const [name, { required, schema }] of Object.entries(headers)) {
    const value = heard.headers[name.toLowerCase()];
    if (value === undefined) assert.ok(!required, `${what} has no ${name}`);
    else requireMatch(textual, schema, `${value}`, `${what}'s ${name}`);
  }
  if (heard.text === "") assert.deepEqual(content, {}, `${what} has no body`);
  else requireBody(content, heard.headers["content-type"], heard.text, what);
}

/**
 * Unlike `fetch`, it can ask for a WebSocket and see the refusal.
 * @type {(url: string, options: import("node:http").RequestOptions, body: string) => Promise<Heard>}
 */
const exchange = (url, options, body) =>
  new Promise((resolve, reject) => {
    request(url, { ...options, agent: false, signal: AbortSignal.timeout(patienceMs) })
      .on("error", reject)
      .on("upgrade", ({ headers }, socket) => {
        socket.destroy();
        resolve({ status: 101, headers, text: "" });
      })
      .on("response", async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: Number(response.statusCode), headers: response.headers, text });
      })
      .end(body);
  });

/** The OpenAPI file, as a client that checks each exchange against it. */
export class Contract {
  /** @type {Map<string, Operation>} */
  #operations = new Map();
  /** As `solve 200`. @type {Set<string>} */
  #unseen = new Set();

  /** Throws unless the file is valid OpenAPI. */
  static async load() {
    const validator = new Validator();
    const { valid, errors } = await validator.validate(file);
    assert.ok(valid, JSON.stringify(errors));
    return new Contract(validator.resolveRefs());
  }

  /** @param {Record<string, any>} document with its references resolved */
  constructor(document) {
    this.document = document;
    for (const [path, item] of Object.entries({ ...document.paths, ...document.webhooks })) {
      const { parameters: shared = [], ...methods } = item;
      for (const [method, operation] of Object.entries(methods)) {
        const { operationId, responses, parameters = [] } = operation;
        const whole = { ...operation, path, method, parameters: [...shared, ...parameters] };
        this.#operations.set(operationId, whole);
        const statuses = Object.keys(responses).filter((status) => status !== "default");
        for (const status of statuses) this.#unseen.add(`${operationId} ${status}`);
      }
    }
  }

  /** The documented responses that no exchange has had yet. */
  get unseen() {
    return [...this.#unseen];
  }

  /** The operations that the service offers, and that name this status. @param {number} status */
  answering(status) {
    return [...this.#operations.values()]
      .filter(({ path, responses }) => path.startsWith("/") && status in responses)
      .map(({ operationId }) => operationId);
  }

  /**
   * Calls an operation. A request that succeeds must be a documented one too.
   * @param {{url: string}} service
   * @param {string} id
   * @param {Call} call with its headers' names in lower case; an object is sent as JSON
   * @returns {Promise<Heard>}
   */
  async call(service, id, call = {}) {
    const operation = this.#operation(id);
    const path = operation.path.replace(/\{(\w+)\}/, (_, name) => `${call.path?.[name]}`);
    const body = typeof call.body === "object" ? JSON.stringify(call.body) : (call.body ?? "");
    const [type] = Object.keys(operation.requestBody?.content ?? {});
    const headers = { ...(type && { "content-type": type }), ...call.headers };
    const url = `${service.url}${path}?${new URLSearchParams(call.query)}`;
    const heard = await exchange(url, { method: operation.method, headers }, body);

    const what = `${id} ${heard.status}`;
    const answer = operation.responses[heard.status] ?? operation.responses.default;
    if (heard.status < 400) {
      assert.ok(heard.status in operation.responses, `${what} is not documented`);
      requireRequest(operation, call, type, body);
    }
    requireResponse(answer, heard, what);
    this.#unseen.delete(what);
    return heard;
  }

  /**
   * Checks a request that the service made, and that was answered with a 2xx.
   * @type {(id: string, headers: Record<string, string>, body: string) => void}
   */
  received(id, headers, body) {
    requireRequest(this.#operation(id), { headers }, headers["content-type"], body);
    this.#unseen.delete(`${id} 2XX`);
  }

  /** @param {string} id */
  #operation(id) {
    const operation = this.#operations.get(id);
    assert.ok(operation, `there is no operation ${id}`);
    return operation;
  }
}
