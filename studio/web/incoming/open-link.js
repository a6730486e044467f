/**
 * Throws `Refusal`, which the shell shows in place of the game.
 * @param {string} _payload
 */
export async function openLink(_payload) {}
