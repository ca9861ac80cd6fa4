// A card's answer and its wrong options. They are saved together, since each must differ from the others.

import {arrange, button, Field, find, isTypedIn, make, sameText} from "./dom.js";
import {attempt, offerUndo} from "./messages.js";
import {task} from "./requests.js";
import {edit, flush} from "./saving.js";

const MOST_WRONG = 3;
const MOST_SUGGESTED = 8;

export class Options {
  constructor(element, path) {
    Object.assign(this, {element, path, wrong: [], shown: {}});
    this.list = find(".options", element);
    this.suggestions = find(".suggestions", element);
    this.adder = find(".add-option", element);
    this.answer = this.row("Answer");
    this.answer.element.className = "right";
    this.answer.element.append(make("span", {className: "tick", title: "The right answer"}, "✓"));
    this.adder.onclick = () => {
      this.wrong.push(this.wrongRow());
      this.list.append(this.wrong.at(-1).element);
      this.wrong.at(-1).field.input.focus();
      this.label();
      this.suggest(this.wrong.at(-1));
    };
  }

  row(label) {
    const field = new Field(label, () => this.save()), letter = make("span", {className: "letter"});
    return {field, letter, element: make("li", {}, letter, field.element)};
  }

  wrongRow() {
    const row = this.row("Wrong option");
    const named = (own, name) => Object.assign(own, {ariaLabel: name, title: name});
    row.element.append(
      named(button("↻", () => this.suggest(row)), "Suggest other options"),
      named(button("×", () => this.change(row, "")), "Remove this option"),
    );
    return row;
  }

  get distractors() {
    return this.wrong.map((row) => row.field.value).filter((text) => text.trim());
  }

  save(distractors = this.distractors) {
    edit(this.path, "answer", {answer: this.answer.field.value, ...(this.shown.kind === "choice" && {distractors})});
  }

  /** `shown` is the item with its unsaved edits. */
  update(shown) {
    const texts = shown.kind === "choice" ? shown.distractors : [];
    const wanted = [shown.answer, ...texts], own = [this.answer.field.value, ...this.distractors];
    const isCurrent = shown.kind === this.shown.kind && sameText(wanted.join(" | "), own.join(" | "));
    this.shown = shown;
    if (isCurrent && (isTypedIn(this.list) || this.suggestions.hasChildNodes())) return;
    this.answer.field.value = shown.answer;
    this.wrong = texts.map((text, at) => {
      const row = this.wrong[at] ?? this.wrongRow();
      row.field.value = text;
      return row;
    });
    arrange(this.list, this.wrong.toSpliced(shown.answerAt, 0, this.answer).map((row) => row.element));
    this.suggestions.replaceChildren();
    this.label();
  }

  label() {
    const {kind, matchLetter} = this.shown;
    for (const row of [this.answer, ...this.wrong]) {
      const letter = kind === "choice" ? "abcd"[[...this.list.children].indexOf(row.element)] : matchLetter;
      row.letter.textContent = letter ? `${letter})` : "";
    }
    this.adder.hidden = kind !== "choice" || this.wrong.length >= MOST_WRONG;
  }

  change(row, text) {
    const before = this.distractors, old = row.field.value;
    row.field.value = text;
    this.suggestions.replaceChildren();
    this.leave();
    this.save();
    if (old.trim()) offerUndo(`“${old}” was ${text ? "replaced" : "removed"}.`, () => this.save(before));
  }

  leave() {
    if (isTypedIn(this.list)) document.activeElement.blur();
  }

  close() {
    this.suggestions.replaceChildren();
    this.leave();
    this.update(this.shown);
  }

  async suggest(row) {
    const waiting = make("span", {className: "hint"}, "Finding options…");
    this.suggestions.replaceChildren(waiting);
    await flush();
    const {options} = (await attempt(() => task(`${this.path}/suggestions`))) ?? {options: []};
    if (!waiting.isConnected) return;
    waiting.textContent = options.length ? `For ${row.letter.textContent}` : "None was found. Type your own.";
    const offers = options.slice(0, MOST_SUGGESTED).map((text) => button(text, () => this.change(row, text), "chip"));
    this.suggestions.append(...offers, button("Close", () => this.close()));
  }
}
