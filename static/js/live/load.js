// Fetches a script only when it is needed.

let failures = 0;

/**
 * A browser remembers a failed import, so each further try has an address of its own.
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
