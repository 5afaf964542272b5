// Rewrites a fragment shader into its twin, which runs the app's own code and then writes what the
// fragment is made of: its colour, the id of its draw or texture, and its place in that texture.
__underpaint.define("tap.webgl.shader", () => {
  const kinds = { image: 1, pass: 2, forwardedPass: 3, mask: 4 };
  const blends = { none: 0, straight: 1, premultiplied: 2 };
  const scale = 2 ** 24;
  const CALL = /\b(\w*(?:tex|sample)\w*)\s*\(\s*([\w.]+)\s*(?:\[([^[\]]*)\])?\s*,/gi;
  const OUTPUT = /\bout\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+(\w+)\s*(\[[^\]]*\])?\s*;/g;

  // A slot is a sampler's kind, id, width (negative if it repeats) and height. up_found is the best sample so
  // far: its rank, id, u and v. Text outranks a render target, which outranks an image; the wider target wins a tie.
  const SAMPLING = `
highp vec4 up_found;
highp vec2 up_uv;
bool up_second;
bool up_dropped;
highp vec2 up_at(highp vec4 slot, highp vec2 uv) { up_uv = slot.z < 0.0 ? fract(uv) : uv; return up_uv; }
highp ivec2 up_at(highp vec4 slot, highp ivec2 at) { up_uv = (vec2(at) + 0.5) / abs(slot.zw); return at; }
highp vec3 up_at(highp vec4 slot, highp vec3 uv) { up_uv = uv.xy / uv.z; return uv; }
highp vec4 up_at(highp vec4 slot, highp vec4 uv) { up_uv = uv.xy / uv.w; return uv; }
${["float", "vec2", "vec3"].map((type) => `highp ${type} up_seen(highp vec4 slot, highp ${type} s) { return s; }`).join("\n")}
highp vec4 up_seen(highp vec4 slot, highp vec4 s) {
  if (slot.x == 0.0) return s;
  highp vec4 found = vec4(1.0, slot.y, up_uv);
  if (slot.x == ${kinds.mask}.0) found.x = s.r > 0.5 ? 3.0 : 0.0;
  else if (slot.x != ${kinds.image}.0) {
    highp float tag = s.g * ${scale}.0;
    highp float alpha = mod(tag, 16.0) / 15.0;
    highp float rank = mod(tag, 32.0) >= 16.0 ? 3.0 : slot.x == ${kinds.forwardedPass}.0 ? 2.0 : -1.0;
    found = vec4(rank + abs(slot.z) / 65536.0, floor(tag / 32.0), s.ba);
    s = vec4(mod(floor(s.r * vec3(256.0, 65536.0, ${scale}.0)), 256.0) / 255.0 * alpha, alpha);
  }
  if (up_second) return floor(found.x) == floor(up_found.x) ? step(s, vec4(0.5)) : s;
  if (found.x > up_found.x) up_found = found;
  return s;
}
#define main up_main
`;

  // up_draw is the draw's id, the alpha at which it covers, its kind of blending, and how often to run the app's code.
  // A shader may sample a texture and ignore the result, so the second run alters the sample to see if it matters.
  /** @param {string} output */
  const ending = (output) => `
#undef main
void main() {
  highp vec4 first = vec4(0.0);
  highp vec4 second = vec4(0.0);
  up_found = vec4(0.0);
  up_dropped = false;
  for (int run = 0; run < 2; run++) {
    if (float(run) >= up_draw.w) break;
    up_second = run == 1;
    ${output} = vec4(0.0);
    up_main();
    second = up_dropped ? vec4(0.0) : clamp(${output}, 0.0, 1.0);
    if (run == 0) first = second;
  }
  bool blended = up_draw.z != ${blends.none}.0;
  highp vec4 change = abs(first - second);
  highp float weight = up_draw.z == ${blends.straight}.0 ? max(first.a, second.a) : 1.0;
  bool matters = up_dropped || max(max(change.r, max(change.g, change.b)) * weight, blended ? change.a : 0.0) > 0.03;
  highp vec4 found = up_found.x >= 1.0 && matters ? up_found : vec4(0.0, up_draw.x, up_instance, 0.0);
  bool text = found.x >= 3.0;
  if (!text && (blended ? first.a : 1.0) < up_draw.y) discard;
  highp vec3 color = up_draw.z == ${blends.premultiplied}.0 ? min(first.rgb / max(first.a, 0.004), 1.0) : first.rgb;
  highp float tag = found.y * 32.0 + (text ? 31.0 : floor(first.a * 15.0 + 0.5));
  ${output} = vec4(dot(floor(color * 255.0 + 0.5), vec3(1.0 / 256.0, 1.0 / 65536.0, 1.0 / ${scale}.0)), tag / ${scale}.0, found.zw);
}
`;

  /** Returns the index of the first comma or bracket that ends an argument, and that of the call's closing bracket.
   * @type {(source: string, from: number) => number[] | null} */
  function argumentEnds(source, from) {
    let [depth, first] = [0, -1];
    for (let at = from; at < source.length && !";#{".includes(source[at]); at++) {
      if (source[at] === "(") depth++;
      else if (source[at] === "," && depth === 0 && first < 0) first = at;
      else if (source[at] === ")" && depth-- === 0) return [first < 0 ? at : first, at];
    }
    return null;
  }

  /** Wraps each call that is given a sampler and then a place, be it a built-in, a macro or the app's own function.
   * @type {(source: string, samplers: string[], followed: Set<number>) => string} */
  function wrapLookups(source, samplers, followed) {
    /** @type {[number, string][]} */
    const insertions = [];
    for (const match of source.matchAll(CALL)) {
      const [head, callee, name, element] = match;
      const base = samplers.indexOf(element === undefined ? name : `${name}[0]`);
      const ends = base >= 0 && !/size|query/i.test(callee) && argumentEnds(source, match.index + head.length);
      if (!ends) continue;
      samplers.forEach((sampler, at) => {
        if (at === base || sampler.startsWith(`${name}[`)) followed.add(at);
      });
      const slot = `up_slots[${base}${element === undefined ? "" : ` + int(${element})`}]`;
      insertions.push([match.index, `up_seen(${slot}, `], [match.index + head.length, `up_at(${slot}, `]);
      insertions.push([ends[0], ")"], [ends[1] + 1, ")"]);
    }
    let [result, done] = ["", 0];
    for (const [at, text] of insertions.sort((a, b) => a[0] - b[0])) {
      result += source.slice(done, at) + text;
      done = at;
    }
    return result + source.slice(done);
  }

  /** Returns how many lines must stay ahead of any code: the version, the extensions and the conditions around them.
   * @param {string[]} lines */
  function headLength(lines) {
    const last = lines.findLastIndex((line) => /^\s*#\s*(version|extension)\b/.test(line));
    let [length, depth] = [0, 0];
    for (; length < lines.length && (length <= last || depth > 0); length++) {
      if (/^\s*#\s*if/.test(lines[length])) depth++;
      else if (/^\s*#\s*endif/.test(lines[length])) depth--;
    }
    return length;
  }

  /** Has a vertex shader pass on the instance's number, which tells touching instances apart.
   * @param {string} source */
  const numberInstances = (source) => `${source.replace(/#\s*version.*/, "$&\n#define main up_main")}
#undef main
flat out highp float up_instance;
void main() { up_main(); up_instance = float(gl_InstanceID); }
`;

  /** @type {UnderpaintModules["tap.webgl.shader"]} */
  const shader = {
    kinds,
    blends,
    scale,

    // Which output is in force may depend on the preprocessor, so there is a source to try for each.
    rewrite(vertex, source, samplers) {
      const bare = source.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, " ");
      const followed = new Set();
      const isModern = /^\s*#\s*version\s+300/.test(bare);
      const instance = isModern ? "flat in highp float up_instance;" : "const highp float up_instance = 0.0;";
      const lines = wrapLookups(bare, samplers, followed)
        .replace(/\bdiscard\s*;/g, "{ if (!up_second) discard; up_dropped = true; }")
        .replace(OUTPUT, "out highp $1 $2$3;")
        .split("\n");
      const uniforms = `uniform highp vec4 up_slots[${Math.max(samplers.length, 1)}];\nuniform highp vec4 up_draw;\n${instance}`;
      const body = lines.toSpliced(headLength(lines), 0, uniforms + SAMPLING).join("\n");
      const outputs = isModern
        ? Array.from(bare.matchAll(OUTPUT), ([, , name, isArray]) => (isArray ? `${name}[0]` : name))
        : ["gl_FragColor", "gl_FragData[0]"];
      return {
        vertex: isModern ? numberInstances(vertex) : vertex,
        sources: [...new Set(outputs)].slice(0, 4).map((output) => body + ending(output)),
        followed,
      };
    },
  };
  return shader;
});
