// A form in a reply. The server checks the values, and sends the form again if one will not do.

import { h } from "./dom.js";

export function form({ title, inputs, submit }, reply) {
  const send = (event) => {
    event.preventDefault();
    const { currentTarget } = event;
    reply.press({ ...submit, values: Object.fromEntries(new FormData(currentTarget)) }, currentTarget.querySelector("button"));
  };
  return h("form.card", { "aria-label": title, onsubmit: send },
    h("h3", {}, title),
    h("div.inputs", {}, inputs.map((each) => field(each, `${reply.id}-${each.name}`))),
    h("div.buttons", {}, h("button.primary", {}, submit.label)),
  );
}

function field(input, id) {
  const attributes = { id, name: input.name, "aria-describedby": input.hint ? `${id}-hint` : null, "aria-invalid": input.is_wrong && "true" };
  return h("div", { class: input.is_long && "whole" },
    h("label", { for: id }, input.label),
    control(input, attributes),
    input.hint && h("small", { id: `${id}-hint` }, input.hint),
  );
}

function control({ value, choices, is_long }, attributes) {
  const options = choices.includes(value) ? choices : [value, ...choices];
  if (choices.length) return h("select", attributes, options.map((each) => h("option", { value: each, selected: each === value }, each)));
  return is_long ? h("textarea", { ...attributes, rows: 2 }, value) : h("input", { ...attributes, value, autocomplete: "off" });
}
