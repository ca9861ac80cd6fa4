// One question. Every action names its own item, so none can reach another, whatever arrives meanwhile.

import {button, Field, find, fromTemplate, make} from "./dom.js";
import {attempt, complain, offerUndo} from "./messages.js";
import {Options} from "./options.js";
import {request, task} from "./requests.js";
import {draftOf, edit, editsOf, flush, inTurn, refusalOf} from "./saving.js";
import {answerSpans, painted} from "./text.js";

const CHECK_AFTER_MILLISECONDS = 900;

export class Card {
  /** `editor` has the quiz's `path`, and is told to `select` a card and to `showInText` its evidence. */
  constructor(editor, id) {
    Object.assign(this, {editor, id, path: `${editor.path}/items/${id}`});
    this.element = fromTemplate("card").firstElementChild;
    this.question = new Field("Question", (question) => edit(this.path, "question", {question}));
    this.sentence = new Field("Sentence with a gap", (sentence) => edit(this.path, "sentence", {sentence}));
    this.part(".question").append(this.question.element);
    this.part(".sentence").append(this.sentence.element);
    this.options = new Options(this.part(".choices"), this.path);
    this.placeholder = make("div", {className: "removed panel"}, button("Undo", () => this.act("restore")), make("span"));

    for (const name of ["focusin", "click"]) this.element.addEventListener(name, () => editor.select(this));
    this.part(".up").onclick = () => this.move(-1);
    this.part(".down").onclick = () => this.move(1);
    this.part(".drop").onclick = (event) => event.detail < 2 && this.drop();
    this.part(".replace").onclick = () => this.replace();
    this.part(".kind").onchange = (event) => this.setKind(event.target.value);
    this.part(".unchecked button").onclick = () => this.check();
    this.part(".place").onclick = () => editor.showInText(this);
  }

  part(selector) {
    return find(selector, this.element);
  }

  update(item, at, count) {
    this.item = item;
    const shown = {...item, ...draftOf(this.path)}, refusal = refusalOf(this.path);
    this.element.ariaLabel = `Question ${at + 1}`;
    this.element.dataset.kind = item.kind;
    this.part(".number").textContent = at + 1;
    this.part(".kind").value = this.wantedKind ?? item.kind;
    this.part(".up").disabled = at === 0;
    this.part(".down").disabled = at === count - 1;
    this.question.show(shown.question);
    this.sentence.show(shown.sentence);
    this.options.update(shown);
    this.part(".error").textContent = refusal && `${refusal} This change is not saved yet.`;
    this.part(".lacks").textContent = item.lacks ?? "";
    this.part(".doubt").hidden = !item.isDoubtful;
    this.showEvidence();
    clearTimeout(this.checkTimer);
    if (this.isDue) this.checkTimer = setTimeout(() => this.check(), CHECK_AFTER_MILLISECONDS);
  }

  get isDue() {
    const isBeingSaved = editsOf(this.path).some((one) => !one.refusal);
    return this.item.needsCheck && !isBeingSaved && !this.checking && this.failedPair !== this.pair;
  }

  get pair() {
    return JSON.stringify([this.item.question, this.item.answer]);
  }

  showEvidence() {
    const {item} = this, hasFailed = this.failedPair === this.pair;
    this.part(".unchecked").hidden = !item.needsCheck;
    this.part(".unchecked span").textContent = hasFailed ? "It could not be checked." : "Checking it against the text…";
    this.part(".unchecked button").hidden = !hasFailed;
    this.part(".evidence").hidden = !item.evidence.length;
    this.part(".evidence span").replaceChildren(...item.evidence.flatMap((one) => [...painted(one, answerSpans(item)), " "]));
    this.part(".place").textContent = item.place || "Show in the text";
  }

  /** Finds the evidence of a rewritten pair. It never fails: the card then offers to try again. */
  check() {
    const {pair} = this;
    this.failedPair = null;
    this.checking ??= task(`${this.path}/check`)
      .catch((error) => {
        this.failedPair = pair;
        if (error.status !== 404) complain(error);
      })
      .then(() => {
        this.checking = null;
        this.editor.render();
      });
    this.showEvidence();
    return this.checking;
  }

  act(action, body) {
    return attempt(() => inTurn(() => request("POST", `${this.path}/${action}`, body)));
  }

  /** The page scrolls with the card, so that the button stays under the pointer. */
  async move(by) {
    const top = () => this.element.getBoundingClientRect().top, before = top();
    await this.act("move", {by});
    scrollBy(0, top() - before);
  }

  /** A line with Undo takes the card's place, so that a second click finds no other card's button there. */
  async drop() {
    if (this.isDropping) return;
    this.isDropping = true;
    this.placeholder.lastChild.textContent = `Removed: ${this.item.question}`;
    this.editor.removed.add(this);
    await this.act("drop");
    this.isDropping = false;
    if (this.placeholder.isConnected) this.placeholder.firstChild.focus({preventScroll: true});
    else this.editor.removed.delete(this);
  }

  async replace() {
    this.element.inert = true;
    await flush();
    const reply = await attempt(() => task(`${this.path}/replace`));
    this.element.inert = false;
    if (!reply) return;
    const [id] = reply.added;
    this.editor.select(this.editor.cards.get(id));
    offerUndo(`“${this.item.question}” was replaced.`, async () => {
      await inTurn(() => request("POST", `${this.editor.path}/items/${id}/drop`));
      await this.act("restore");
    });
  }

  async setKind(kind) {
    this.wantedKind = kind;
    await attempt(() => inTurn(() => request("PATCH", this.path, {kind})));
    this.wantedKind = null;
    this.editor.render();
    if (this.item.kind === "choice" && !this.item.distractors.length) await attempt(() => task(`${this.path}/complete`));
  }
}
