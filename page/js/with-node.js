/**
 * Passes a node that the protocol has resolved to a module's method.
 * @this {Node}
 * @param {string} method
 */
// biome-ignore lint/correctness/noUnusedVariables: the protocol calls it
function withNode(method) {
  return __underpaint.invoke(method, [this]);
}
