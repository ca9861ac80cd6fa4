// Talking to the server, and showing the progress of what takes long.

import {find} from "./dom.js";

const POLL_MILLISECONDS = 400;
const UNREACHABLE = "The quiz maker is not running. Start it again with “sgcm demo”: your work is kept.";

/** Tells the editor of each newer state of a quiz ("quiz"), and that tasks have ended ("idle"). */
export const news = new EventTarget();

export async function fetched(method, path, body) {
  const json = body && !(body instanceof FormData);
  const options = {method, body: json ? JSON.stringify(body) : body, headers: json ? {"Content-Type": "application/json"} : {}};
  // With keepalive, an edit still arrives when the page is closed.
  const response = await fetch(`/api${path}`, {...options, keepalive: method === "PATCH"}).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw Object.assign(new Error((await response.json()).error), {status: response.status});
  return response;
}

export async function request(method, path, body) {
  const reply = await (await fetched(method, path, body)).json();
  if (reply.quiz) news.dispatchEvent(new CustomEvent("quiz", {detail: {path, ...reply}}));
  return reply;
}

let awaited = 0;
let isWatching = false;

/** A request that needs the models. */
export async function task(path, body) {
  awaited += 1;
  watchTasks();
  try {
    return await request("POST", path, body);
  } finally {
    awaited -= 1;
  }
}

/** Also after a reload, when the tasks were asked for by the page before. */
export async function watchTasks() {
  if (isWatching) return;
  isWatching = true;
  let tasks = [];
  do {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    const before = tasks.length;
    ({tasks} = await request("GET", "/tasks").catch(() => ({tasks: []})));
    showProgress(tasks);
    if (tasks.length < before) news.dispatchEvent(new Event("idle"));
  } while (tasks.length || awaited);
  isWatching = false;
}

function showProgress([first, ...waiting]) {
  const box = find("#progress"), bar = find("progress", box);
  box.hidden = !first;
  if (!first) return;
  const count = first.total ? `: ${first.done} of ${first.total}` : first.label.endsWith(".") ? "" : "…";
  find("span", box).textContent = first.label + count + (waiting.length ? ` (${waiting.length} more waiting)` : "");
  if (first.total && first.done) Object.assign(bar, {max: first.total, value: first.done});
  else bar.removeAttribute("value");
}
