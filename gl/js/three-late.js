// Works out what a Three.js renderer drew before anything was listening, from the traces that a
// render leaves: each object keeps its model-view matrix, and each program its uniforms.
__underpaint.define("glThreeLate", (up) => {
  const { multiply } = up.use("glMath");
  const mostCompared = 64;

  /**
   * @param {GL.Matrix} a
   * @param {GL.Matrix} b
   */
  const alike = (a, b) => Array.from(a).every((value, at) => Math.abs(value - b[at]) <= 1e-4 * (1 + Math.abs(value)));

  /**
   * Returns the renderer's record for an object's material, if it has drawn with it.
   * @param {GL.Foreign} renderer
   * @param {GL.Foreign} object
   */
  function programOf({ properties }, object) {
    const material = [object.material].flat()[0];
    if (!material || properties?.has?.(material) === false) return undefined;
    const record = properties?.get(material);
    return record?.currentProgram ?? record?.program;
  }

  /**
   * @param {GL.Foreign} renderer
   * @param {GL.Foreign} scene
   */
  function drawnObjects(renderer, scene) {
    /** @type {GL.Foreign[]} */
    const found = [];
    scene.traverseVisible((/** @type {GL.Foreign} */ object) => {
      if (found.length < mostCompared && programOf(renderer, object)) found.push(object);
    });
    return found;
  }

  /**
   * @param {GL.Foreign} renderer
   * @param {GL.Foreign} object
   * @returns {GL.Matrix | null}
   */
  function lastProjection(renderer, object) {
    const context = renderer.getContext();
    const { program } = programOf(renderer, object);
    const location = program && context.getUniformLocation(program, "projectionMatrix");
    return location ? context.getUniform(program, location) : null;
  }

  /**
   * @param {GL.Foreign} renderer
   * @param {GL.Foreign[]} drawn
   * @param {GL.Foreign[]} cameras
   */
  function cameraOf(renderer, drawn, cameras) {
    const projection = lastProjection(renderer, drawn[0]);
    let best = null;
    let bestScore = 0;
    for (const camera of cameras) {
      const view = camera.matrixWorldInverse.elements;
      const votes = drawn.filter((object) =>
        alike(multiply(view, object.matrixWorld.elements), object.modelViewMatrix.elements),
      ).length;
      const score =
        votes > 0 && projection && alike(projection, camera.projectionMatrix.elements) ? votes + 0.5 : votes;
      if (score > bestScore) [best, bestScore] = [camera, score];
    }
    return best;
  }

  return {
    /**
     * Returns pairs of a scene and its camera, oldest scene first.
     * @type {GL.Modules["glThreeLate"]["infer"]}
     */
    infer: (renderer, scenes, cameras) =>
      scenes
        .toSorted((a, b) => a.id - b.id)
        .flatMap((scene) => {
          const drawn = drawnObjects(renderer, scene);
          const camera = drawn.length > 0 && cameraOf(renderer, drawn, cameras);
          // The faces of a cube camera draw environment maps, not the screen.
          return camera && Math.abs(camera.fov * camera.aspect) !== 90 ? [[scene, camera]] : [];
        }),
  };
});
