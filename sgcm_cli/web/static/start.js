// The start page: a text in, and the quizzes made before. A new quiz never takes an old one's place.

import {button, counted, find, make} from "./dom.js";
import {extend, pathOf} from "./editor.js";
import {attempt, clearProblems, offerUndo, onSubmit, tell} from "./messages.js";
import {addOrderFields, fillOrder, orderOf} from "./order.js";
import {request} from "./requests.js";

const form = find("#new-quiz"), source = find("#source"), picker = find("#file");
let file = null, quizSuffix;

export async function openStart() {
  const [{quizzes, folder}, formats] = await Promise.all([request("GET", "/quizzes"), request("GET", "/formats")]);
  picker.accept = formats.opens.join();
  quizSuffix = formats.suffixes.quiz;
  find("#kept").hidden = !quizzes.length;
  find("#folder").textContent = folder;
  find("#quizzes").replaceChildren(...quizzes.map(row));
}

function row({id, title, count, changed}) {
  const when = new Date(changed * 1000).toLocaleString([], {dateStyle: "medium", timeStyle: "short"});
  const remove = async () => {
    await request("DELETE", pathOf(id));
    const undo = () => attempt(() => request("POST", `${pathOf(id)}/undelete`).then(openStart));
    item.replaceChildren(button("Undo", undo), make("span", {}, `Deleted: ${title}`));
  };
  const link = make("a", {href: `#quiz/${encodeURIComponent(id)}`}, title);
  const details = make("small", {className: "hint"}, `${counted(count, "question")} · ${when}`);
  const item = make("li", {}, make("span", {}, link, details), button("Delete", (event) => event.detail < 2 && attempt(remove)));
  return item;
}

function choose(chosen) {
  file = chosen;
  source.hidden = Boolean(file);
  find("#chosen").hidden = !file;
  find("#chosen-name").textContent = file?.name ?? "";
  form.elements.pages.value = form.elements.section.value = "";
}

function upload(chosen) {
  const fields = new FormData();
  fields.set("file", chosen);
  for (const name of ["pages", "section"]) fields.set(name, form.elements[name].value);
  return fields;
}

async function create(body) {
  const {id, notes} = await request("POST", "/quizzes", body);
  if (notes.length) tell(notes.join(" "));
  location.hash = `quiz/${id}`;
  return id;
}

function take(chosen) {
  clearProblems();
  if (chosen?.name.toLowerCase().endsWith(quizSuffix)) attempt(() => create(upload(chosen)));
  else if (chosen) choose(chosen);
}

function setText(text) {
  source.value = text;
  try {
    localStorage.text = text;
  } catch {
    localStorage.removeItem("text"); // it is too long for the browser to keep
  }
}

addOrderFields(form, 10);
source.value = localStorage.text ?? "";
source.oninput = () => setText(source.value);
find("#choose").onclick = () => picker.click();
find("#unchoose").onclick = () => choose(null);
picker.onchange = () => {
  take(picker.files[0]);
  picker.value = "";
};
form.ondragover = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};
form.ondrop = (event) => {
  if (event.dataTransfer.files.length) event.preventDefault();
  take(event.dataTransfer.files[0]);
};
find("#example").onclick = () =>
  attempt(async () => {
    const before = source.value, example = await (await fetch("/static/example.txt")).text();
    choose(null);
    setText(example);
    if (before.trim() && before !== example) offerUndo("The example replaced your text.", () => setText(before));
  });

onSubmit(form, async () => {
  if (!file && !source.value.trim()) throw new Error("Paste a text or open a file first, or try the example.");
  const order = orderOf(form), id = await create(file ? upload(file) : {text: source.value});
  fillOrder(find("#more"), order);
  attempt(() => extend(pathOf(id), order));
});
