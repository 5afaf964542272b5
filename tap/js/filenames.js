// Engines fetch an image as a blob before they decode it. This carries the file's name along to the image or bitmap.
__underpaint.define("tap.filenames", (up) => {
  const { files, objectFiles } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const MOST_URLS = 4096;

  /** @type {(promise: Promise<object>, url: string | undefined) => Promise<object>} */
  const naming = (promise, url) =>
    url
      ? promise.then((made) => {
          files.set(made, url);
          return made;
        })
      : promise;

  patch.around(Response.prototype, "blob", (native, self, args) => naming(native.apply(self, args), self?.url));
  patch.around(globalThis, "createImageBitmap", (native, self, args) =>
    naming(native.apply(self, args), files.get(args[0]) ?? (args[0] instanceof Blob ? "" : args[0]?.currentSrc)),
  );
  patch.after(globalThis.XMLHttpRequest?.prototype, "open", (request) =>
    request.addEventListener("readystatechange", arrived),
  );
  patch.after(URL, "createObjectURL", (_self, [blob], url) => {
    const name = files.get(blob);
    if (name && objectFiles.set(url, name).size > MOST_URLS) objectFiles.delete([...objectFiles.keys()][0]);
  });

  /** @this {XMLHttpRequest} */
  function arrived() {
    if (this.responseType === "blob" && this.response) files.set(this.response, this.responseURL);
  }
  return {};
});
