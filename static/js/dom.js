// Finding elements and listening to them, with the types that each caller expects.

/**
 * The first element that matches, if there is one.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode | null} [scope]
 */
export function first(selector, scope = document) {
  return /** @type {T | null} */ (scope?.querySelector(selector) ?? null);
}

/**
 * The first element that matches, which must be there.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode | null} [scope]
 */
export function one(selector, scope = document) {
  const found = first(selector, scope);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode | null} [scope]
 */
export function all(selector, scope = document) {
  return /** @type {T[]} */ ([...(scope?.querySelectorAll(selector) ?? [])]);
}

/**
 * Handles an event on, or inside, any element that matches, now or on a later screen.
 * @template {keyof WindowEventMap} K
 * @template {Element} [T=HTMLElement]
 * @param {K} type
 * @param {string} selector
 * @param {(element: T, event: WindowEventMap[K]) => unknown} handle
 * @param {AddEventListenerOptions} [options]
 */
export function on(type, selector, handle, options) {
  addEventListener(
    type,
    (event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      if (element) handle(/** @type {T} */ (element), event);
    },
    options,
  );
}

/**
 * Tells the page that a script has changed a control, as typing would.
 * @param {Element} control
 */
export function announceInput(control) {
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
