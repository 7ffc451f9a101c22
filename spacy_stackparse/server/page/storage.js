// What outlasts a reload. IndexedDB, since a treebank can outgrow localStorage.

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const values = new Map();
let database;

export async function openStorage() {
  const opening = indexedDB.open("stackparse");
  opening.onupgradeneeded = () => opening.result.createObjectStore("work");
  database = await finished(opening);
  const store = database.transaction("work").objectStore("work");
  const [keys, stored] = await Promise.all([store.getAllKeys(), store.getAll()].map(finished));
  keys.forEach((key, i) => values.set(key, stored[i]));
}

// Another tab must know this one's corrections, or it would write over them.
const otherTabs = new BroadcastChannel("stackparse");

export function onChangeElsewhere(listener) {
  otherTabs.onmessage = ({ data: [key, value] }) => {
    values.set(key, value);
    listener();
  };
}

export const recall = (key) => values.get(key);

export function remember(key, value, { shared = false } = {}) {
  values.set(key, value);
  if (shared) otherTabs.postMessage([key, value]);
  const failed = () =>
    reportError(new Error("This browser can't store your work. Download it before you leave."));
  if (!database) return failed();
  const transaction = database.transaction("work", "readwrite");
  transaction.onabort = failed;
  transaction.objectStore("work").put(value, key);
  transaction.commit();
}
