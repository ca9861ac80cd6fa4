// Shows the page that the address names. With none named, that is the quiz that was open last.

import {closeEditor, openEditor} from "./editor.js";
import "./german.js";
import {complain} from "./messages.js";
import {offerTypes} from "./order.js";
import {request, watchTasks} from "./requests.js";
import {openStart} from "./start.js";

function show(name) {
  for (const page of document.querySelectorAll("main")) page.hidden = page.id !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === location.hash ? "page" : null;
  scrollTo(0, 0);
  if (location.hash.endsWith("/kept")) document.getElementById("kept").scrollIntoView({block: "nearest"});
}

async function route() {
  if (!location.hash) history.replaceState(null, "", localStorage.place ?? "#start");
  const place = location.hash, [name, id] = place.slice(1).split("/");
  closeEditor();
  document.title = "Quiz maker";
  try {
    if (name === "quiz") await openEditor(decodeURIComponent(id));
    else if (name !== "german") await openStart();
    show({quiz: "editor", german: "german"}[name] ?? "start");
    localStorage.place = place;
  } catch (error) {
    complain(error);
    if (name === "quiz") location.replace("#start");
    else show("start");
  }
}

let routed = route();
addEventListener("hashchange", () => (routed = routed.then(route)));
watchTasks();
request("GET", "/formats").then(({types}) => offerTypes(types), complain);
