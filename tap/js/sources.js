// Describes whatever drawImage and createImageBitmap accept, as a picture.
__underpaint.define("tap.sources", (up) => {
  const { bitmaps, records, files, objectFiles } = up.use("tap.store");
  const { multiply } = up.use("tap.geometry");
  const scratch = up.use("tap.scratch");
  const scenes = up.use("tap.scene");
  const recorder = up.use("tap.recorder");
  /** @type {WeakMap<object, {url: string, picture: Tap.Picture}>} */
  const stills = new WeakMap();
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let probe = null;
  /** The most pixels of a glyph or a label that is read back on its way to a texture. */
  const LARGEST_READ = 1 << 19;
  /** @type {WeakMap<object, Tap.Picture>} */
  const reads = new WeakMap();

  /** Whether a small copy of an image has no transparency. Of another site's image only the name can tell.
   * @type {(source: CanvasImageSource, url: string) => boolean} */
  function isOpaque(source, url) {
    if (/\.jpe?g($|[?#])|^data:image\/jpeg/i.test(url.slice(0, 2000))) return true;
    try {
      probe ??= scratch.create(32);
      probe.clearRect(0, 0, 32, 32);
      probe.drawImage(source, 0, 0, 32, 32);
      return probe.getImageData(0, 0, 32, 32).data.every((value, i) => i % 4 !== 3 || value === 255);
    } catch {
      probe = null; // It is tainted now.
      return false;
    }
  }

  /** @type {(source: any, kind: string, width: number, height: number) => Tap.Picture} */
  function still(source, kind, width, height) {
    const url = source.currentSrc ?? "";
    let known = stills.get(source);
    if (!known || known.url !== url || known.picture.width !== width) {
      known = {
        url,
        picture: scenes.ofImage(width, height, kind, sources.nameOf(source), width > 0 && isOpaque(source, url), null),
      };
      stills.set(source, known);
    }
    return known.picture;
  }

  /** @type {Tap.Sources} */
  const sources = {
    nameOf(source) {
      const url = files.get(source) ?? objectFiles.get(source.currentSrc) ?? source.currentSrc ?? "";
      return (source.alt || (/^(data|blob):/.test(url) ? "" : url.split(/[?#]/)[0].split("/").pop())).slice(0, 200);
    },

    noteRead(context, x, y, pixels) {
      const { width, height } = pixels;
      if (
        width * height > LARGEST_READ ||
        width * height < 16 ||
        context.canvas.width * context.canvas.height > LARGEST_READ
      )
        return;
      const toUnit = [1 / width, 0, 0, 1 / height, -x / width, -y / height];
      const origin = recorder
        .picture(recorder.ofContext(context))
        .items.flatMap(({ label }) => (label ? { ...label, matrix: multiply(toUnit, label.matrix) } : []));
      if (!origin.length) return;
      const picture = scenes.ofImage(width, height, "pixels", "", true, null);
      Object.assign(picture.items[0].image ?? {}, { origin });
      reads.set(pixels, picture).set(pixels.data.buffer, picture);
    },

    readBack: (pixels) => reads.get(ArrayBuffer.isView(pixels) ? pixels.buffer : pixels) ?? null,

    streamed(source) {
      const record = records.get(source);
      if (!record) return bitmaps.get(source) ?? null;
      return record.ticket || record.context === "2d" || record.context === "bitmaprenderer"
        ? recorder.picture(record)
        : null;
    },

    picture(source) {
      const streamed = sources.streamed(source);
      if (streamed) return streamed;
      if ("naturalWidth" in source) return still(source, "image", source.naturalWidth, source.naturalHeight);
      if ("videoWidth" in source) return scenes.ofImage(source.videoWidth, source.videoHeight, "video", "", true, null);
      if ("displayWidth" in source)
        return scenes.ofImage(source.displayWidth, source.displayHeight, "video", "", true, null);
      if ("href" in source) return still(source, "image", source.width.baseVal.value, source.height.baseVal.value);
      if ("close" in source) return still(source, "bitmap", source.width, source.height);
      // A canvas whose context is known and is not 2D holds pixels; one with no context is blank.
      const blank = !records.get(source)?.context && !up.late;
      return blank
        ? scenes.create(source.width, source.height, false).picture()
        : scenes.ofImage(source.width, source.height, "canvas", "", false, null);
    },
  };
  return sources;
});
