// Fetches a script only when it is needed.

let failures = 0;

/**
 * Imports a script. A browser caches a failed import, so each further try uses a new address.
 * @param {URL} url
 */
export async function load(url) {
  try {
    return await import(failures ? `${url}?${failures}` : `${url}`);
  } catch (error) {
    failures += 1;
    throw error;
  }
}
