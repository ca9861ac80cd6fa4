// A quiz: its cards beside its text.

import {Card} from "./card.js";
import {arrange, button, counted, find, isTypedIn, make, mayShow} from "./dom.js";
import {openDownloads} from "./downloads.js";
import {attempt, offer, onSubmit, tell} from "./messages.js";
import {addOrderFields, orderOf} from "./order.js";
import {news, request, task} from "./requests.js";
import {draftOf, edit, editsOf, flush, inTurn, refusalOf, saving} from "./saving.js";
import {TextPane} from "./text.js";

const page = find("#editor"), title = find("#title"), more = find("#more"), own = find("#own");
let current = null;

const wantsChoice = () => new FormData(more).getAll("kinds").includes("choice");

export const pathOf = (id) => `/quizzes/${encodeURIComponent(id)}`;

export async function openEditor(id) {
  current = null;
  await flush();
  const path = pathOf(id), [reply, {blocks}] = await Promise.all([request("GET", path), request("GET", `${path}/text`)]);
  find("#cards").replaceChildren();
  page.dataset.side = "questions";
  current = new Editor(path, new TextPane(find("#text"), blocks));
  current.receive(reply);
  current.refresh(); // a task may have ended while the text was on its way
}

export function closeEditor() {
  current = null;
  find("#downloads").close();
}

/** Asks for questions, and says so if the text gave fewer. */
export async function extend(path, order) {
  const {added} = await task(`${path}/more`, order);
  if (!added.length) tell("No new question was found. Try other kinds of question, or a text with more full sentences.");
  else if (added.length < order.count) tell(`The text gave ${added.length} of the ${order.count} questions that you asked for.`);
  return added;
}

class Editor {
  constructor(path, text) {
    Object.assign(this, {path, text, cards: new Map(), removed: new Set(), readAt: 0});
  }

  refresh() {
    request("GET", this.path).catch(() => {});
  }

  receive({quiz, readAt}) {
    if (readAt < this.readAt) return;
    Object.assign(this, {quiz, readAt});
    this.render();
  }

  render() {
    if (current !== this) return;
    const {items} = this.quiz, list = find("#cards");
    const shown = items.map((item, at) => {
      if (!this.cards.has(item.id)) this.cards.set(item.id, new Card(this, item.id));
      this.cards.get(item.id).update(item, at, items.length);
      return this.cards.get(item.id);
    });
    this.shown = shown;
    arrange(list, this.withPlaceholders(shown.map((card) => card.element), [...list.children]));
    this.select(shown.includes(this.selected) ? this.selected : this.selected ? null : shown[0]);
    find("#empty").hidden = items.length > 0;
    const named = draftOf(this.path).title ?? this.quiz.title;
    if (mayShow(title, named)) title.value = named;
    find("#title-error").textContent = refusalOf(this.path);
    document.title = `${this.quiz.title} – Quiz maker`;
    this.showSaved();
    this.showDropped();
  }

  /** Each card that was removed on this page leaves a line after the element that it followed. */
  withPlaceholders(elements, before) {
    const ownerOf = new Map([...this.removed].flatMap((card) => [[card.element, card], [card.placeholder, card]]));
    let at = 0;
    for (const element of before) {
      const card = ownerOf.get(element);
      if (card && !elements.includes(card.element)) elements.splice(at++, 0, card.placeholder);
      else if (elements.includes(card?.element ?? element)) at = elements.indexOf(card?.element ?? element) + 1;
      if (card && element === card.placeholder && elements.includes(card.element)) this.removed.delete(card);
    }
    return elements;
  }

  get unsaved() {
    return [...editsOf(this.path), ...this.shown.flatMap((card) => editsOf(card.path))];
  }

  showSaved() {
    const {unsaved} = this, isStuck = unsaved.length && (saving.failure || unsaved.every((one) => one.refusal));
    const stuck = saving.failure ? `Not saved yet. ${saving.failure.message}` : "A change is not saved";
    find("#saved").textContent = isStuck ? stuck : unsaved.length ? "Saving…" : "All changes saved";
    find("#saved").className = isStuck ? "error" : "hint";
  }

  showDropped() {
    const {dropped} = this.quiz, box = find("#dropped");
    if (JSON.stringify(dropped) === this.droppedShown) return;
    this.droppedShown = JSON.stringify(dropped);
    box.hidden = !dropped.length;
    find("summary", box).textContent = counted(dropped.length, "removed question");
    const restore = (id) => attempt(() => inTurn(() => request("POST", `${this.path}/items/${id}/restore`)));
    const row = ({id, question, answer}) =>
      make("li", {}, make("span", {}, `${question} – ${answer}`), button("Put back", (event) => event.detail < 2 && restore(id)));
    find("ul", box).replaceChildren(...dropped.map(row));
  }

  select(card) {
    if (current !== this) return;
    this.selected?.element.classList.remove("selected");
    this.selected = card ?? this.selected;
    card?.element.classList.add("selected");
    this.text.light(card?.item);
  }

  showInText(card) {
    page.dataset.side = "text";
    this.select(card);
    this.text.reveal();
  }

  /** Points to a new card. The page never scrolls by itself, as a click could then land on another card. */
  goTo([id]) {
    if (current !== this || !this.cards.has(id) || isTypedIn(find("#cards"))) return;
    page.dataset.side = "questions";
    this.select(this.cards.get(id));
    const box = this.cards.get(id).element.getBoundingClientRect();
    if (box.top > innerHeight || box.bottom < 0) {
      const number = this.shown.indexOf(this.cards.get(id)) + 1;
      offer(`Question ${number} was added.`, "Show it", () => this.cards.get(id).element.scrollIntoView({block: "center"}));
    }
  }

  async add(item) {
    this.goTo((await task(`${this.path}/items`, {...item, choice: wantsChoice()})).added);
  }

  /** Waits until every edit is saved, and checked where it can be. */
  async settle() {
    await flush();
    if (saving.failure) throw saving.failure;
    if (refusalOf(this.path)) throw new Error(refusalOf(this.path));
    const refused = this.shown.findIndex((card) => refusalOf(card.path));
    if (refused >= 0) throw new Error(`Question ${refused + 1} needs a correction first. ${refusalOf(this.shown[refused].path)}`);
    for (const card of this.shown) {
      await card.checking;
      if (card.isDue) await card.check();
    }
  }
}

addOrderFields(more, 5);
news.addEventListener("quiz", ({detail}) => `${detail.path}/`.startsWith(`${current?.path}/`) && current.receive(detail));
news.addEventListener("idle", () => current?.refresh());
saving.addEventListener("change", () => current?.render());
addEventListener("focus", () => current?.refresh()); // it may have been edited in another tab
find("#cards").addEventListener("focusout", () => setTimeout(() => current?.render(), 200)); // after any click has landed

title.oninput = () => edit(current.path, "title", {title: title.value});
find("#open-downloads").onclick = () => openDownloads(current);
for (const side of page.querySelectorAll(".sides button")) side.onclick = () => (page.dataset.side = side.dataset.side);

onSubmit(more, async () => {
  const editor = current;
  editor.goTo(await extend(editor.path, orderOf(more)));
});
onSubmit(own, async () => {
  const fields = () => Object.fromEntries(new FormData(own)), sent = fields();
  await current.add(sent);
  if (JSON.stringify(fields()) === JSON.stringify(sent)) own.reset();
});

let span = null;
document.addEventListener("selectionchange", () => {
  span = current?.text.selected();
  find("#select-actions").hidden = !span;
  find("#select-hint").hidden = Boolean(span);
});
find("#select-actions").onmousedown = (event) => event.preventDefault(); // which would end the selection

function onSelected(selector, action) {
  find(selector).onclick = () => {
    const chosen = span;
    span = null;
    getSelection().removeAllRanges();
    if (chosen) attempt(() => action(current, chosen));
  };
}
onSelected("#ask-words", (editor, span) => editor.add({span}));
onSelected("#ask-part", async (editor, span) => {
  editor.goTo(await extend(editor.path, {count: 1, kinds: [wantsChoice() ? "choice" : "open"], span}));
});
