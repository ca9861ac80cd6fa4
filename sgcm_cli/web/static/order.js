// The fields that say which questions to make, on the start page and under a quiz.

import {find, fromTemplate} from "./dom.js";

export function addOrderFields(form, count) {
  find(".order", form).append(fromTemplate("order"));
  form.elements.count.value = count;
}

export function orderOf(form) {
  const fields = new FormData(form);
  if (!fields.has("kinds")) throw new Error("Tick at least one kind of question.");
  return {count: Number(fields.get("count")), kinds: fields.getAll("kinds"), topic: fields.get("topic"), types: fields.getAll("types")};
}

export function fillOrder(form, order) {
  for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = order[box.name].includes(box.value);
  form.elements.topic.value = order.topic;
  find("details", form).open = Boolean(order.topic || order.types.length);
}

/** Only those that the model can keep to. */
export function offerTypes(types) {
  for (const box of document.querySelectorAll("[name=types]")) box.parentElement.hidden = !types.includes(box.value);
}
