// Building the page. Users' text only ever becomes text nodes and field values, never markup.

export const find = (selector, within = document) => within.querySelector(selector);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick, className = "quiet") => make("button", {type: "button", className, onclick}, label);

export const fromTemplate = (id) => document.getElementById(id).content.cloneNode(true);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** One paragraph of editable text, which grows with its content. */
export class Field {
  constructor(label, oninput) {
    this.input = make("textarea", {rows: 1, ariaLabel: label});
    this.element = make("div", {className: "growing"}, this.input);
    this.input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    };
    this.input.oninput = () => {
      this.element.dataset.value = this.input.value;
      oninput(this.input.value);
    };
  }

  get value() {
    return this.input.value;
  }

  set value(text) {
    if (text !== this.input.value) this.input.value = text;
    this.element.dataset.value = text;
  }

  show(text) {
    if (mayShow(this.input, text)) this.value = text;
  }
}

const tidied = (text) => text.trim().replace(/\s+/g, " ").replace(/_{3,}/g, "___");

/** But for what the server tidies. */
export const sameText = (first, second) => tidied(first) === tidied(second);

/** A field that is typed in is left alone, unless another tab changed its words: the next key would undo that. */
export const mayShow = (input, text) => !isTypedIn(input) || !sameText(input.value, text);

export const isTypedIn = (element) =>
  document.hasFocus() && element.contains(document.activeElement) && document.activeElement.matches("textarea, input");

/** Puts the children in this order and moves as few as it can, since a moved element loses the focus. */
export function arrange(parent, children) {
  const focused = document.activeElement;
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
  if (focused !== document.activeElement && focused.isConnected) focused.focus({preventScroll: true});
}
