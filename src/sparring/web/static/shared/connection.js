const NORMAL_CLOSURE = 1000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/**
 * @typedef {object} ConnectionHandlers
 * @property {(message: any) => void} onMessage
 * @property {() => void} [onOpen] Called again after each reconnection.
 * @property {(retrying: boolean) => void} [onClose] Not retrying: the server hung up on purpose.
 */

/** A WebSocket of JSON messages that answers pings, and reconnects when it is cut off. */
export class Connection {
  #url;
  #handlers;
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;

  /**
   * @param {string | URL} url Relative to the page.
   * @param {ConnectionHandlers} handlers
   */
  constructor(url, handlers) {
    this.#url = new URL(url, document.baseURI).href.replace(/^http/, "ws");
    this.#handlers = handlers;
    this.#socket = this.#open();
  }

  /** @param {{type: string} & Record<string, unknown>} message Dropped while disconnected. */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    socket.onmessage = socket.onclose = null;
    // Closing a socket that is still opening is reported as an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #open() {
    const socket = new WebSocket(this.#url);
    socket.onopen = () => this.#handlers.onOpen?.();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#retryMs = FIRST_RETRY_MS;
      if (message.type === "ping") this.send({ type: "pong" });
      else this.#handlers.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      const retrying = code !== NORMAL_CLOSURE;
      if (retrying) this.#retry();
      this.#handlers.onClose?.(retrying);
    };
    return socket;
  }

  #retry() {
    this.#timer = setTimeout(() => {
      this.#socket = this.#open();
    }, this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }
}
