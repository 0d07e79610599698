const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const PATIENCE_MS = 30_000;

/** The server understood a request, and said no. Sending it again would not help. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The study's routes. Every request is safe to repeat, so each is sent until it is answered. */
export class Api {
  token = "";
  #onTrouble;

  /** @param {(troubled: boolean) => void} onTrouble Hears whether the server is out of reach. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  /**
   * @param {string} route
   * @returns {Promise<any>}
   */
  async get(route) {
    return (await this.request("GET", route)).json();
  }

  /**
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async post(route, body = {}) {
    return (await this.request("POST", route, body)).json();
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   * @param {number} [patienceMs] How long to wait for an answer before asking again.
   * @returns {Promise<Response>} With its body fully arrived.
   */
  async request(method, route, body, patienceMs = PATIENCE_MS) {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LONGEST_RETRY_MS)) {
      const response = await this.#attempt(method, route, body, patienceMs).catch(() => null);
      const answered = response !== null && response.status !== 429 && response.status < 500;
      this.#onTrouble(!answered);
      if (answered && response.ok) return response;
      if (answered) throw new Refusal(response.status, await reason(response));
      await sleep(wait);
    }
  }

  /** The median of a few trips to the server and back, in milliseconds. */
  async roundTrip() {
    const trips = [];
    for (let count = 0; count < 5; count++) {
      const sent = performance.now();
      await this.get("ping");
      trips.push(performance.now() - sent);
    }
    return Math.round(trips.sort((a, b) => a - b)[2] * 10) / 10;
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object | undefined} body
   * @param {number} patienceMs
   */
  async #attempt(method, route, body, patienceMs) {
    const response = await fetch(`api/${route}`, {
      method,
      // Not Authorization: that belongs to a proxy that asks for a password of its own.
      headers: { "sparring-token": this.token, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(patienceMs),
    });
    return new Response(await response.blob(), response);
  }
}

/** @param {Response} response */
async function reason(response) {
  const text = await response.text();
  try {
    return JSON.parse(text).error ?? text;
  } catch {
    return text;
  }
}
