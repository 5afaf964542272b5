/**
 * Passes an object that only the protocol holds to a module's method, as its first argument.
 * @this {object}
 * @param {string} method
 * @param {unknown[]} args
 */
// biome-ignore lint/correctness/noUnusedVariables: the protocol calls it
function invoke(method, ...args) {
  return __underpaint.invoke(method, [this, ...args]);
}
