const { setTimeout: sleep } = require("node:timers/promises");

/** The pauses between tries in milliseconds; the last repeats. */
const pauses = [20, 50, 100, 250, 500];

/**
 * Tries until a result is final or the time is up, and returns the last result. It always tries once.
 * @template T
 * @param {number} timeout in milliseconds; 0 for none
 * @param {() => Promise<T>} attempt
 * @param {(result: T) => boolean} isFinal
 */
exports.retry = async function retry(timeout, attempt, isFinal) {
  const deadline = timeout > 0 ? performance.now() + timeout : Infinity;
  for (let tries = 0; ; tries++) {
    const result = await attempt();
    const left = deadline - performance.now();
    if (isFinal(result) || left <= 0) return result;
    await sleep(Math.min(pauses[Math.min(tries, pauses.length - 1)], left));
  }
};
