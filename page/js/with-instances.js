/**
 * Passes the result of a search of the heap to a module's method.
 * @this {object[]}
 * @param {string} method
 * @param {string} kind
 */
// biome-ignore lint/correctness/noUnusedVariables: the protocol calls it
function withInstances(method, kind) {
  return __underpaint.invoke(method, [this, kind]);
}
