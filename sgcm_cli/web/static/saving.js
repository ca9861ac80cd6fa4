// Edits save as they are typed. Until the server has taken one, it is also kept in the browser, so that neither a
// reload nor a stopped server loses it.

import {request} from "./requests.js";

const PREFIX = "unsaved ";
const PAUSE_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 2000;

/** By "FIELD PATH": {path, body, refusal}. A refused edit stays, so that it can be mended. */
const unsaved = new Map(
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => [key.slice(PREFIX.length), {...JSON.parse(localStorage[key]), refusal: null}]),
);
export const saving = Object.assign(new EventTarget(), {failure: null});
let timer, last = Promise.resolve();

const announce = () => saving.dispatchEvent(new Event("change"));

export function edit(path, field, body) {
  const key = `${field} ${path}`;
  unsaved.set(key, {path, body, refusal: null});
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE_MILLISECONDS);
  announce();
  localStorage[PREFIX + key] = JSON.stringify({path, body});
}

export const editsOf = (path) => [...unsaved.values()].filter((one) => one.path === path);

export const draftOf = (path) => Object.assign({}, ...editsOf(path).map((one) => one.body));

export const refusalOf = (path) => editsOf(path).map((one) => one.refusal ?? "").join(" ").trim();

function remove(key) {
  unsaved.delete(key);
  localStorage.removeItem(PREFIX + key);
}

/** Runs an action after every edit and action before it. */
export function inTurn(action) {
  const result = last.then(send).then(action);
  last = result.catch(() => {});
  return result;
}

export const flush = () => inTurn(() => {});

async function send() {
  saving.failure = null;
  for (const [key, one] of [...unsaved]) {
    if (one.refusal) continue;
    try {
      await request("PATCH", one.path, one.body);
      if (unsaved.get(key) === one) remove(key);
    } catch (error) {
      if (error.status === 400) one.refusal = error.message;
      else if (error.status === 404) one.refusal = `Not saved. ${error.message}`;
      else saving.failure = error;
    }
  }
  if (saving.failure) {
    clearTimeout(timer);
    timer = setTimeout(flush, RETRY_MILLISECONDS);
  }
  announce();
}

document.addEventListener("visibilitychange", flush);
addEventListener("storage", ({key}) => {
  const own = key?.startsWith(PREFIX) && key.slice(PREFIX.length);
  if (unsaved.get(own)?.refusal) unsaved.delete(own); // another tab has mended it
  announce();
});
