// Fetches Python's files together, with one measure of progress and plain words for failure.

const PATIENCE_MS = 60_000;

export class DownloadError extends Error {}

/**
 * `sizes` maps each file's name to its length once uncompressed, which is what is counted.
 * Files that are `installed` were checked as they were stored, and come too fast to need counting.
 * @param {Record<string, number>} sizes
 * @param {(fraction: number) => void} onProgress
 * @param {boolean} installed
 */
export function startDownloads(sizes, onProgress, installed) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  let reported = -1;
  let timer = 0;
  let stall = () => {};
  /** @type {Promise<never>} */
  const stalled = new Promise((_, reject) => {
    stall = () => reject(new DownloadError("The download has stalled. Check the connection."));
  });

  /** @param {number} bytes */
  function advance(bytes) {
    received += bytes;
    clearTimeout(timer);
    if (received < total) timer = setTimeout(stall, PATIENCE_MS);
    const percent = Math.floor((100 * received) / total);
    if (percent > reported) onProgress(percent / 100);
    reported = percent;
  }

  /** @param {URL} url */
  const nameOf = (url) => url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  /** @type {(url: URL) => (cause: unknown) => never} */
  const lost = (url) => (cause) => {
    const message = `${nameOf(url)} could not be downloaded. Check the connection.`;
    throw new DownloadError(message, { cause });
  };

  /** @param {URL} url */
  async function request(url) {
    const response = await fetch(url).catch(lost(url));
    if (response.ok) return response;
    throw new DownloadError(`The server answered ${response.status} for ${nameOf(url)}.`);
  }

  /**
   * Reads a response to its end, handing each piece and its offset to `keep`.
   * @param {URL} url
   * @param {Response} response
   * @param {(piece: Uint8Array, offset: number) => void} [keep]
   */
  async function read(url, response, keep) {
    const size = sizes[nameOf(url)];
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    let offset = 0;
    for (;;) {
      const { value } = await reader.read().catch(lost(url));
      if (!value && offset === size) return;
      if (!value || offset + value.length > size) {
        throw new DownloadError(`${nameOf(url)} arrived damaged or incomplete.`);
      }
      keep?.(value, offset);
      offset += value.length;
      advance(value.length);
    }
  }

  advance(0);
  return {
    stalled,
    stop: () => clearTimeout(timer),

    /** @param {URL} url */
    async bytes(url) {
      if (installed) {
        const whole = await (await request(url)).arrayBuffer().catch(lost(url));
        advance(sizes[nameOf(url)]);
        return new Uint8Array(whole);
      }
      const bytes = new Uint8Array(sizes[nameOf(url)]);
      await read(url, await request(url), (piece, offset) => bytes.set(piece, offset));
      return bytes;
    },

    /** @param {URL} url */
    async toCache(url) {
      if (installed) advance(sizes[nameOf(url)]);
      else await read(url, await request(url));
    },

    /** @param {URL} url */
    async script(url) {
      const module = await import(url.href).catch(lost(url));
      advance(sizes[nameOf(url)]);
      return module;
    },

    /** @param {URL} url */
    async wasm(url) {
      const response = await request(url);
      const counted = installed ? advance(sizes[nameOf(url)]) : read(url, response.clone());
      // Given the response itself, the browser can reuse the machine code of an earlier visit.
      const compiled =
        response.headers.get("Content-Type") === "application/wasm"
          ? WebAssembly.compileStreaming(response)
          : response.arrayBuffer().then(WebAssembly.compile);
      await Promise.allSettled([counted, compiled]);
      await counted; // a failed download gives a clearer error than the compiler would
      return compiled;
    },
  };
}
