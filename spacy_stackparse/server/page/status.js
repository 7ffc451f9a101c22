// The line that says what the page is waiting for, or what went wrong.

import { Unavailable } from "./api.js";

const line = document.getElementById("status");
const choice = document.getElementById("model");
const retries = new Set();
let latestWait;

export function say(text, kind = "") {
  line.textContent = text;
  line.className = kind;
}

/** Shows the error and, if the server may come back, calls `retry` in a while. */
export function failed(error, retry) {
  say(error.message, error instanceof Unavailable ? "unavailable" : "");
  if (error instanceof Unavailable && !retries.has(retry)) {
    retries.add(retry);
    setTimeout(() => retries.delete(retry) && retry(), 2000);
  }
}

export function answered() {
  if (line.className === "unavailable") say("");
}

/** Explains a request that takes its time, as the first for a pipeline does. */
export async function explained(request) {
  const download = ["en", "de"].includes(choice.value)
    ? ""
    : " A pipeline's first use may download a transformer of up to 1.1 GB, which takes minutes.";
  const text = `Analysing with “${choice.selectedOptions[0]?.text}”…${download}`;
  const timer = (latestWait = setTimeout(() => timer === latestWait && say(text, "waiting"), 500));
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    if (timer === latestWait && line.className === "waiting") say("");
  }
}
