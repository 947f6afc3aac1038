// The rows of `hazard/app/store.py`, in IndexedDB. A browser refuses a store of a later format.

const FORMAT = 1;
/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("hazard", FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore("rows");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(request.result);
  });
}

/**
 * The outcome of one transaction, once it is on the disk.
 * @param {IDBTransactionMode} mode
 * @param {(rows: IDBObjectStore) => IDBRequest | undefined} work
 */
async function transact(mode, work) {
  try {
    opened ??= open();
    const transaction = (await opened).transaction("rows", mode, { durability: "strict" });
    const request = work(transaction.objectStore("rows"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return JSON.stringify({ rows: request?.result ?? [] });
  } catch (error) {
    // A phone may close the database while the page sleeps, so the next try opens it afresh.
    opened?.then((connection) => connection.close()).catch(() => null);
    opened = undefined;
    return JSON.stringify({ fault: /** @type {Error | null} */ (error)?.name ?? "AbortError" });
  }
}

export const database = {
  /** @param {string} json */
  write: (json) =>
    transact("readwrite", (rows) => {
      for (const [table, kind, number, value] of JSON.parse(json)) {
        rows.put(value, [table, kind, number]);
      }
      return undefined;
    }),
  /** @type {(table: string, kind: string) => Promise<string>} */
  read: (table, kind) =>
    transact("readonly", (rows) =>
      rows.getAll(IDBKeyRange.bound([table, kind], [table, kind, []])),
    ),
  /** @param {string} table */
  remove: (table) =>
    transact("readwrite", (rows) => rows.delete(IDBKeyRange.bound([table], [table, []]))),
};
