// Each kind of part that a reply can have.

import { h, icon } from "./dom.js";
import { form } from "./form.js";
import { preview } from "./panel.js";
import { say } from "./server.js";
import { framed, length, table } from "./tables.js";

/** `reply` has the message's `id`, and `press(button, element)`. */
export function draw(part, index, reply) {
  return PARTS[part.type]?.(part, reply, `api/messages/${reply.id}/files/${index}`);
}

export function prose(nodes = []) {
  return h("div.prose", {}, nodes.map(markup));
}

const PARTS = {
  text: ({ nodes }) => prose(nodes),
  note: ({ text }) => h("p.note", {}, text),
  table,
  buttons,
  card,
  form,
  file: (file, _, path) => (file.name.endsWith(".png") ? picture : attachment)(file, path),
};

function markup(node) {
  if (typeof node === "string") return node;
  const element = h(node.tag, node.attributes, node.children.map(markup));
  if (node.tag === "table") return framed(element);
  if (node.tag !== "a") return element;
  if (!URL.canParse(element.href)) return element.textContent;
  Object.assign(element, { target: "_blank", rel: "noreferrer" });
  // A link's words can be anything, so the reader is shown where it leads.
  return [element, element.textContent !== element.href && h("small", {}, ` (${element.host})`)];
}

function buttons(part, reply) {
  const one = (button) =>
    h(button.primary ? "button.primary" : "button", { onclick: (event) => reply.press(button, event.currentTarget) }, button.label);
  return part.buttons.length > 0 && h("div.buttons", {}, part.buttons.map(one));
}

function card(part, reply) {
  const fields = part.fields.map(([label, value]) => h("div", { class: length(value) }, h("dt", {}, label), h("dd", {}, value)));
  return h("section.card", {},
    h("h3", {}, part.title),
    part.subtitle && h("p.note", {}, part.subtitle),
    fields.length > 0 && h("dl.fields", {}, fields),
    part.nodes && prose(part.nodes),
    buttons(part, reply),
  );
}

function picture({ name }, path) {
  const alt = name.replace(/\.png$/, "").replaceAll("-", " ");
  return h("button.picture", { title: say("open"), onclick: () => preview(name, path) }, h("img", { src: path, alt }));
}

function attachment({ name, size }, path) {
  return h("div.attachment", {},
    icon("file"),
    h("span", {}, h("b", {}, name), h("small", {}, `${Math.ceil(size / 1000)} kB`)),
    h("button", { "aria-label": `${say("open")} ${name}`, onclick: () => preview(name, path) }, say("open")),
    h("a.button.quiet", { href: path, "aria-label": `${say("download")} ${name}`, title: say("download") }, icon("download")),
  );
}
