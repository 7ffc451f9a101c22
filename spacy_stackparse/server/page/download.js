// Handing the user a file.

import { ask } from "./api.js";

// Fetched at once, so that a tree can be saved after the server has stopped.
const treeStyle = ask("tree.css");

export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadTree(name, svg) {
  const style = `<style>${await treeStyle}.tree { background: white; }</style>`;
  download(name, svg.replace(/<\/svg>$/, () => `${style}</svg>`), "image/svg+xml");
}
