// Fills one origin's storage from a state that Playwright saved.

/**
 * @typedef {{name: string, keyPath?: string, keyPathArray?: string[]}} Keyed
 * @typedef {{key?: any, keyEncoded?: any, value?: any, valueEncoded?: any}} StoredRecord
 * @typedef {Keyed & {autoIncrement: boolean, indexes: (Keyed & IDBIndexParameters)[], records: StoredRecord[]}} Store
 * @typedef {{name: string, version: number, stores: Store[]}} Database
 */

/** @param {{origin: string, localStorage?: {name: string, value: string}[], indexedDB?: Database[]}} state */
// biome-ignore lint/correctness/noUnusedVariables: Go appends the call
async function restore(state) {
  /**
   * Decodes a value that JSON cannot hold. Each has a tag for its type. A container is a list that starts
   * with its tag or, from older versions of Playwright, an object with an id.
   * @type {(value: any, seen?: Map<number, object>) => any}
   */
  function decode(value, seen = new Map()) {
    if (typeof value !== "object" || value === null) return value;
    /** @param {string} text */
    const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
    if ("ref" in value) return seen.get(value.ref);
    if ("v" in value) return value.v === "undefined" ? undefined : value.v === "null" ? null : Number(value.v);
    if ("d" in value) return new Date(value.d);
    if ("bi" in value) return BigInt(value.bi);
    if ("r" in value) return new RegExp(value.r.p, value.r.f);
    if ("ab" in value) return bytes(value.ab.b);
    if ("ta" in value) {
      const [, family, bits, clamped] = /^(\D+)(\d+)(c?)$/.exec(value.ta.k) ?? [];
      const prefix = { i: "Int", ui: "Uint", f: "Float", bi: "BigInt", bui: "BigUint" }[family];
      return new (Reflect.get(globalThis, `${prefix}${bits}${clamped && "Clamped"}Array`))(bytes(value.ta.b));
    }
    const older = () => (value.a ? ["a", ...value.a] : ["o", ...value.o.flatMap((/** @type {any} */ e) => [e.k, e.v])]);
    const [tag, ...members] = Array.isArray(value) ? value : older();
    const container = /** @type {any} */ ({ a: [], o: {}, m: new Map(), s: new Set() })[tag];
    seen.set(value.id ?? seen.size + 1, container);
    const decoded = members.map((member) => decode(member, seen));
    decoded.forEach((member, i) => {
      if (tag === "a") container.push(member);
      else if (tag === "s") container.add(member);
      else if (i % 2 && tag === "m") container.set(decoded[i - 1], member);
      else if (i % 2) container[decoded[i - 1]] = member;
    });
    return container;
  }

  /** @type {(request: IDBOpenDBRequest) => Promise<IDBDatabase>} */
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });

  /** @type {(database: IDBDatabase, stored: Store) => void} */
  function createStore(database, { name, keyPath, keyPathArray, autoIncrement, indexes, records }) {
    const store = database.createObjectStore(name, { keyPath: keyPathArray ?? keyPath, autoIncrement });
    for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
    for (const record of records)
      store.put(
        "value" in record ? record.value : decode(record.valueEncoded),
        record.key ?? decode(record.keyEncoded),
      );
  }

  if (location.origin !== new URL(state.origin).origin) throw new Error("the origin did not open");
  for (const { name, value } of state.localStorage ?? []) localStorage.setItem(name, value);
  for (const { name, version, stores } of state.indexedDB ?? []) {
    await result(indexedDB.deleteDatabase(name));
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const store of stores) createStore(opening.result, store);
    };
    (await result(opening)).close();
  }
}
