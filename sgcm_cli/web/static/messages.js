// Messages that float beside the work, and never in its place.

import {button, find, make} from "./dom.js";

const SECONDS_SHOWN = 20;
const MOST_SHOWN = 2;

function show(text, className, ...buttons) {
  const list = find("#messages");
  const message = make("div", {className}, make("span", {}, text), ...buttons);
  message.append(Object.assign(button("×", () => message.remove()), {ariaLabel: "Dismiss"}));
  for (const other of [...list.children]) if (other.firstChild.textContent === text) other.remove();
  list.append(message);
  while (list.children.length > MOST_SHOWN) list.firstChild.remove();
  return message;
}

export function complain(error) {
  show(error.message, "message problem").role = "alert";
}

export function tell(text) {
  show(text, "message");
}

export function offer(text, label, action) {
  const accept = () => {
    message.remove();
    attempt(action);
  };
  const message = show(text, "message", button(label, accept));
  setTimeout(() => message.remove(), SECONDS_SHOWN * 1000);
}

export const offerUndo = (text, undo) => offer(text, "Undo", undo);

export function clearProblems() {
  for (const message of document.querySelectorAll("#messages .problem")) message.remove();
}

export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    complain(error);
  }
}

/** Runs a form's action once at a time. */
export function onSubmit(form, action) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const submit = find("button:not([type])", form);
    submit.disabled = true;
    clearProblems();
    await attempt(action);
    submit.disabled = false;
  };
}
