// Document viewers draw private-use characters from fonts that they build. A font's character map
// often gives the same glyph a real character too, and that is the one to report.
__underpaint.define("tap.glyphs", (up) => {
  const patch = up.use("tap.patch");
  const PRIVATE = /\p{Co}/gu;
  const MOST_CODES = 1 << 17;
  const MOST_FONTS = 512;
  /** @type {Map<string, Map<number, number>>} */
  const fonts = new Map();

  /** @param {number} code */
  const isPrivate = (code) => (code >= 0xe000 && code <= 0xf8ff) || code >= 0xf0000;

  /** Yields code and glyph from a subtable of format 4.
   * @type {(font: DataView, at: number) => Generator<number[]>} */
  function* segments(font, at) {
    const size = font.getUint16(at + 6);
    for (let end = at + 14; end < at + 14 + size; end += 2) {
      const [first, delta, offset] = [1, 2, 3].map((column) => font.getUint16(end + 2 + column * size));
      for (let code = first; code <= Math.min(font.getUint16(end), 0xfffe); code++) {
        const glyph = offset ? font.getUint16(end + 2 + 3 * size + offset + 2 * (code - first)) : code;
        if (glyph) yield [code, (glyph + delta) & 0xffff];
      }
    }
  }

  /** Yields code and glyph from a subtable of format 12.
   * @type {(font: DataView, at: number) => Generator<number[]>} */
  function* groups(font, at) {
    for (let group = 0; group < font.getUint32(at + 12); group++) {
      const [first, last, glyph] = [16, 20, 24].map((offset) => font.getUint32(at + 12 * group + offset));
      for (let code = first; code <= Math.min(last, 0x10ffff); code++) yield [code, glyph + code - first];
    }
  }

  /** @param {DataView} font */
  function mappings(font) {
    for (let entry = 12; entry < 12 + 16 * font.getUint16(4); entry += 16) {
      if (font.getUint32(entry) !== 0x636d6170) continue; // "cmap"
      const table = font.getUint32(entry + 8);
      const subtables = Array.from(
        { length: font.getUint16(table + 2) },
        (_, i) => table + font.getUint32(table + 8 + 8 * i),
      );
      const [wide, narrow] = [12, 4].map((format) => subtables.find((at) => font.getUint16(at) === format));
      return wide ? groups(font, wide) : narrow ? segments(font, narrow) : [];
    }
    return [];
  }

  /** @param {DataView} font */
  function aliases(font) {
    const [real, privateUse] = [new Map(), new Map()];
    let count = 0;
    for (const [code, glyph] of mappings(font)) {
      if (++count > MOST_CODES) break;
      if (isPrivate(code)) privateUse.set(code, glyph);
      else if (glyph && !real.has(glyph)) real.set(glyph, code);
    }
    return new Map([...privateUse].map(([code, glyph]) => [code, real.get(glyph) ?? 0xfffd]));
  }

  patch.afterNew("FontFace", (face, [, source]) => {
    if (typeof source === "string") return;
    try {
      const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
      const found = aliases(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength));
      if (found.size) fonts.set(face.family.replaceAll('"', ""), found);
      if (fonts.size > MOST_FONTS) fonts.delete([...fonts.keys()][0]);
    } catch {
      // A compressed or broken font: its characters are reported as they were drawn.
    }
  });

  /** @type {Tap.Glyphs} */
  const glyphs = {
    spell(text, font) {
      const known = fonts.size > 0 && fonts.get(/px "?([^",]+)/.exec(font)?.[1] ?? "");
      if (!known) return text;
      return text.replace(PRIVATE, (glyph) => String.fromCodePoint(known.get(glyph.codePointAt(0) ?? 0) ?? 0xfffd));
    },
  };
  return glyphs;
});
