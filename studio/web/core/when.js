/**
 * Such as "Today, 14:05".
 * @param {number} time
 */
export function when(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  const day = today ? "Today" : date.toLocaleDateString(undefined, { dateStyle: "medium" });
  return `${day}, ${date.toLocaleTimeString(undefined, { timeStyle: "short" })}`;
}
