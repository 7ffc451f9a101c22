// Asking the server.

/** The server is stopped or busy, so the same request may succeed later. */
export class Unavailable extends Error {}

export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  let response, text;
  try {
    response = await fetch(`page/${path}`, body && { ...post, body: JSON.stringify(body) });
    text = await response.text();
  } catch {
    throw new Unavailable("The server doesn't answer. Your corrections are kept in this browser.");
  }
  if (response.status === 413) throw new Error("That is too much at once. The limit is 1 MB.");
  if (!response.ok) throw new (response.headers.has("Retry-After") ? Unavailable : Error)(text);
  return path.endsWith(".css") ? text : JSON.parse(text);
}
