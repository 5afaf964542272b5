// Describes whatever drawImage and createImageBitmap accept, as a picture.
__underpaint.define("tap.sources", (up) => {
  const { bitmaps, records } = up.use("tap.store");
  const scratch = up.use("tap.scratch");
  const scenes = up.use("tap.scene");
  const recorder = up.use("tap.recorder");
  /** @type {WeakMap<object, {url: string, picture: Tap.Picture}>} */
  const stills = new WeakMap();
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let probe = null;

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
      const name = source.alt || (/^(data|blob):/.test(url) ? "" : url.split(/[?#]/)[0].split("/").pop());
      known = {
        url,
        picture: scenes.ofImage(width, height, kind, name.slice(0, 200), width > 0 && isOpaque(source, url), null),
      };
      stills.set(source, known);
    }
    return known.picture;
  }

  /** @type {Tap.Sources} */
  const sources = {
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
