import { effect, signal } from "../vendor/vendor.js";

/**
 * A small choice that holds for every game, and outlasts the page where the browser allows.
 * @param {string} name
 * @param {string} usual
 */
export function preference(name, usual) {
  const key = `cardwright:${name}`;
  const chosen = signal(usual);
  try {
    chosen.value = localStorage.getItem(key) ?? usual;
  } catch {
    // the browser keeps nothing
  }
  effect(() => {
    const value = chosen.value;
    try {
      if (value === usual) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    } catch {
      // it lasts as long as the page
    }
  });
  return chosen;
}
