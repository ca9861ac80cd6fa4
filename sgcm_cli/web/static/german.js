// The German page.

import {find, make} from "./dom.js";
import {attempt, onSubmit} from "./messages.js";
import {task} from "./requests.js";

const form = find("#german form"), keep = find("#german-keep");
let shown = null; // the text and the answer that the listed questions are for

/** The question as it is written, with each of the model's words marked in it. */
function question({text, words, answer}) {
  const parts = [];
  let done = 0;
  for (const word of words) {
    const start = text.toLowerCase().indexOf(word.text.toLowerCase(), done), end = start + word.text.length;
    if (start < 0) continue;
    parts.push(text.slice(done, start), make("span", {className: word.decision}, text.slice(start, end)));
    done = end;
  }
  const asked = make("span", {className: "asked"}, ...parts, text.slice(done));
  return make("li", {}, asked, make("span", {className: "hint"}, ` – ${answer}`));
}

onSubmit(form, async () => {
  const given = {text: find("textarea", form).value, answer: form.elements.answer.value};
  const {sentences, skipped} = await task("/german", given);
  shown = given;
  const parts = sentences.flatMap(({sentence, questions}) => [make("h3", {}, sentence), make("ul", {}, ...questions.map(question))]);
  find("#german-questions").replaceChildren(...parts);
  find("#german-skipped").replaceChildren(...skipped.map((line) => make("li", {}, line)));
  find("#german-keeping").hidden = !sentences.length;
  find("#german-results").hidden = false;
});

keep.onclick = async () => {
  keep.disabled = true;
  const reply = await attempt(() => task("/german/quiz", shown));
  keep.disabled = false;
  if (reply) location.hash = `quiz/${reply.id}`;
};
