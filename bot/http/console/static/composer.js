// The boxes that questions are typed in: one under the thread, and one in place of a message being edited.

import { h, icon } from "./dom.js";
import { me, newId, say, trouble } from "./server.js";

/** `send(text, id)` resolves to whether the server took it. What was typed stays until it has. */
export function composer(send, stop) {
  const draft = () => `draft:${me.id}:${location.hash.slice("#/".length)}`;
  const box = textBox(sessionStorage[draft()] ?? "", say("placeholder"));
  box.addEventListener("input", () => (sessionStorage[draft()] = box.value));
  return form("composer", box, async (text, id) => {
    const sent = draft(); // a new thread gets its address by sending
    if (!(await send(text, id))) return false;
    box.value = box.value.replace(text, "").trim(); // more may have been typed meanwhile
    delete sessionStorage[sent];
    return true;
  },
    h("button.stop", { type: "button", onclick: () => (stop(), box.focus()) }, icon("stop"), say("stop")),
    h("button.primary.send", { "aria-label": say("send") }, icon("send")),
  );
}

export function editor(text, send, cancel) {
  const box = textBox(text, say("edit"));
  box.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
  return form("editor", box, send,
    h("p.note", {}, say("edit_hint")),
    h("button", { type: "button", onclick: cancel }, say("cancel")),
    h("button.primary", {}, say("ask_again")),
  );
}

function textBox(text, label) {
  const box = h("textarea", { rows: 1, "aria-label": label, placeholder: label, enterkeyhint: "send" }, text);
  box.addEventListener("keydown", (event) => {
    const choosesCharacters = event.isComposing || event.keyCode === 229; // Enter, in an input method
    if (event.key !== "Enter" || event.shiftKey || choosesCharacters) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
  return box;
}

function form(kind, box, send, ...controls) {
  let attempt = {}; // the same words go again under the same id, in case they did arrive
  async function onsubmit(event) {
    event.preventDefault();
    const text = box.value.trim();
    if (!text) return;
    if ([...text].length > me.longest) return trouble(say("too_long", { limit: me.longest }));
    if (attempt.text !== text) attempt = { text, id: newId() };
    if (await send(text, attempt.id)) attempt = {};
  }
  return h(`form.${kind}`, { onsubmit }, box, controls);
}
