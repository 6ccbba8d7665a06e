// The runtime's files: where they are, and fetching them with progress.

import { button, siteRoot } from "../page.js";

/** A download that brings nothing for this long is given up. */
const STALL_MS = 20_000;

/** Finished downloads, still compressed, so that Python restarts with no network. */
export const downloaded = /** @type {Map<string, ArrayBuffer>} */ (new Map());
/** The browser's cache may hold a bad copy of these. */
const failed = /** @type {Set<string>} */ (new Set());

/**
 * The files that a page was built with, by name.
 * @param {Document} page
 * @returns {Record<string, {url: string, bytes: number}>}
 */
function filesOf(page) {
  const config = JSON.parse(page.getElementById("xorlesson-runtime")?.textContent ?? "{}");
  for (const file of Object.values(config)) file.url = new URL(file.address, siteRoot).href;
  return config;
}

export const files = filesOf(document);
/** What `runtime/browser_check.js` has told the reader, if their browser cannot run Python. */
export const tooOld = document.getElementById("xorlesson-too-old")?.textContent;
export const pythonAvailable = () => "worker" in files && !tooOld;

class SiteUpdated extends Error {
  message = "This site has been updated. Reload the page to go on.";
}

/** @param {unknown} error Gives what to put after its message: a Reload button, or nothing. */
export const remedy = (error) =>
  error instanceof SiteUpdated ? button("Reload", () => location.reload()) : "";

/**
 * One of the files. Rejects with an Error worded for the reader, or with the signal's reason.
 * @param {string} name
 * @param {(bytes: number) => void} [onBytes] Told how many have come so far.
 * @param {AbortSignal} [signal]
 */
export async function download(name, onBytes = () => {}, signal = undefined) {
  const content =
    downloaded.get(name) ??
    (await receive(name, onBytes, signal).catch(() => {
      signal?.throwIfAborted();
      return undefined;
    }));
  await keep(name, content);
  onBytes(files[name].bytes);
  return /** @type {ArrayBuffer} */ (content);
}

/**
 * Keep what a request brought, or throw if it is not the file: a network's sign-in page, say.
 * @param {string} name
 * @param {ArrayBuffer | undefined} content
 */
export async function keep(name, content) {
  if (content?.byteLength === files[name].bytes) return void downloaded.set(name, content);
  failed.add(name);
  // Only a server that answered is worth asking again.
  if (content && (await isReplaced(name))) throw new SiteUpdated();
  const what = name === "editor" ? "The editor" : "Python";
  const why = content
    ? "The site or your network sent something else in its place."
    : "The download broke off or stalled. Check your connection.";
  throw new Error(`${what} could not be loaded. ${why}`);
}

/** @type {(name: string, onBytes: (bytes: number) => void, signal?: AbortSignal) => Promise<ArrayBuffer>} */
async function receive(name, onBytes, signal) {
  signal?.throwIfAborted();
  const request = new AbortController();
  const abort = () => request.abort();
  signal?.addEventListener("abort", abort);
  let stall = setTimeout(abort, STALL_MS);
  try {
    const cache = failed.has(name) ? "reload" : "default";
    const response = await fetch(files[name].url, { cache, signal: request.signal });
    const reader = response.body?.getReader();
    const pieces = [];
    for (let piece, bytes = 0; (piece = (await reader?.read())?.value); pieces.push(piece)) {
      clearTimeout(stall);
      stall = setTimeout(abort, STALL_MS);
      onBytes((bytes += piece.length));
    }
    return await new Blob(pieces).arrayBuffer();
  } finally {
    clearTimeout(stall);
  }
}

/**
 * Whether a fresh copy of this page names another file in this one's place.
 * @param {string} name
 */
async function isReplaced(name) {
  try {
    const signal = AbortSignal.timeout(STALL_MS);
    const html = await (await fetch(location.href, { cache: "reload", signal })).text();
    const fresh = filesOf(new DOMParser().parseFromString(html, "text/html"));
    return "worker" in fresh && fresh[name]?.url !== files[name].url;
  } catch {
    return false;
  }
}

/**
 * An address for a downloaded script that needs no network.
 * @param {ArrayBuffer} zipped
 */
export async function scriptAddress(zipped) {
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const text = await new Response(stream).arrayBuffer();
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/**
 * @param {number} received
 * @param {number} total
 */
export const share = (received, total) =>
  `${Math.floor((100 * received) / total)}% of ${(total / 1e6).toFixed(1)} MB`;

/** @type {Promise<typeof import("../../runtime/editor.js")> | undefined} */
let editor;

/** @param {(line: string) => void} [onProgress] */
export function importEditor(onProgress) {
  /** @param {number} bytes */
  const report = (bytes) => onProgress?.(`Loading the editor: ${share(bytes, files.editor.bytes)}`);
  if (!downloaded.has("editor")) report(0);
  editor ??= download("editor", report).then(async (zipped) => import(await scriptAddress(zipped)));
  editor.catch(() => (editor = undefined));
  return editor;
}
