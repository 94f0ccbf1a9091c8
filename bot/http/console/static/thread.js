// One conversation. The server holds the truth, so a reload or a lost connection only reads it again.

import { composer, editor } from "./composer.js";
import { announce, byId, fill, h, icon, iconButton } from "./dom.js";
import { closePanel, showTrace } from "./panel.js";
import { draw } from "./parts.js";
import { Reading } from "./reading.js";
import { events, get, getPatiently, language, me, newId, pause, post, say, trouble } from "./server.js";

export const NOTICES = "~";

const MESSAGES = 100; // at a time
const time = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" }).format;
const content = ({ thumbs, ...rest }) => JSON.stringify(rest); // a thumb changes in place

export class Thread {
  #drawn = new Map(); // by position: the message, and its element
  #following = new AbortController();
  #list = h("ol.messages");
  #most = MESSAGES;
  #earlier = h("button.earlier", { hidden: true, onclick: () => ((this.#most += MESSAGES), this.follow()) }, say("earlier"));
  #scroller = h("div.scroller", {}, this.#earlier, this.#list);
  #reading = new Reading(this.#scroller, this.#list);
  #followed; // resolves when nothing is under way any more
  #changed;
  #left;
  #readUpTo;

  /**
   * With no `id`, it is a new one. `changed` is called when it may have moved in the list of threads, and
   * `left` is aborted when it is left. It opens at the first message past `readUpTo`, or else at its last.
   */
  constructor(id, { changed, left, readUpTo = Infinity }) {
    this.id = id ?? newId();
    this.#changed = changed;
    this.#left = left;
    this.#readUpTo = readUpTo;
    const typing = composer((text, messageId) => this.ask(text, messageId), () => this.#act(`${this.#path}/stop`));
    this.element = h("div.thread", {}, this.#scroller, typing);
    id ? this.follow() : this.#welcome();
  }

  get #path() {
    return `api/threads/${encodeURIComponent(this.id)}`;
  }

  get latest() {
    return Math.max(0, ...this.#drawn.keys());
  }

  focus() {
    this.element.querySelector(".composer textarea").focus();
  }

  async ask(text, id = newId(), revision = "") {
    this.#reading.expect();
    const taken = await this.#act(`${this.#path}/messages`, { id, text, revision });
    if (taken && !this.#left.aborted) {
      history.replaceState(null, "", `#/t/${this.id}`);
      this.#changed();
    }
    return taken;
  }

  async follow() {
    this.#following.abort();
    this.#following = new AbortController();
    const signal = AbortSignal.any([this.#following.signal, this.#left]);
    for (let busy = true; busy && !signal.aborted; ) {
      try {
        for await (const state of events(`${this.#path}?most=${this.#most}`, signal)) {
          this.#show(state);
          busy = state.busy;
        }
      } catch (error) {
        if (signal.aborted) return;
        if (error.status === 404) {
          this.#show({ after: 0, busy: false, messages: [] });
          return trouble(error);
        }
        trouble(say("reconnecting"));
        await pause();
      }
    }
    this.#changed();
  }

  async #act(path, body) {
    try {
      await post(path, body);
    } catch (error) {
      trouble(error);
      return false;
    }
    trouble();
    this.#followed = this.follow();
    return true;
  }

  #show({ after, busy, messages }) {
    if (byId("trouble").textContent === say("reconnecting")) trouble();
    const [positions, wasOpen] = [new Set(messages.map((each) => each.position)), this.#drawn.size > 0];
    for (const [position, { element }] of this.#drawn) {
      if (position <= after || positions.has(position)) continue;
      element.remove();
      closePanel(); // which may hold its trace or its file
      announce("");
      this.#drawn.delete(position);
    }
    const { latest } = this;
    const added = messages.filter((each) => each.position > latest);
    if (!after) this.#earlier.hidden = messages.length < this.#most;
    let previous = this.#drawn.get(Math.max(...[...this.#drawn.keys()].filter((each) => each <= after)))?.element;
    for (const message of messages) {
      const { element, message: before } = this.#drawn.get(message.position) ?? { element: h("li", { tabindex: -1 }) };
      if (!element.parentNode) previous ? previous.after(element) : this.#list.prepend(element);
      if (!before || content(message) !== content(before)) this.#redraw(element, message, (wasOpen || busy) && (before || message.position > latest));
      for (const { action, pressed } of message.thumbs ?? []) element.querySelector(`.${action}`)?.setAttribute("aria-pressed", pressed);
      this.#drawn.set(message.position, { message, element });
      previous = element;
    }
    const empty = this.id === NOTICES && !this.#drawn.size && h("p.welcome.note", {}, say("no_notices"));
    this.#scroller.querySelector(".welcome")?.remove();
    if (empty) this.#scroller.prepend(empty);
    this.element.classList.toggle("busy", busy);
    const unread = added.find((each) => !each.asked_id && (wasOpen || each.position > this.#readUpTo));
    if (added.length) this.#reading.arrived(this.#drawn.get((unread ?? added.at(-1)).position).element);
  }

  #redraw(element, message, aloud) {
    const hadFocus = element.contains(document.activeElement);
    element.className = message.asked_id ? "question" : "reply";
    fill(element, message.asked_id ? this.#question(message, element) : this.#reply(message));
    if (hadFocus) element.focus({ preventScroll: true }); // not the box, which would open a phone's keyboard
    // A growing answer is announced by its steps, and read out once, when it is whole.
    if (aloud && !message.asked_id) announce(message.finished ? element.innerText : message.step || say("thinking"));
  }

  #question(message, element) {
    const cancel = () => fill(element, this.#question(message, element)).querySelector("button").focus();
    const send = async (text, revision) => (await this.ask(text, message.asked_id, revision)) && !this.focus();
    const edit = () => fill(element, editor(message.text, send, cancel)).querySelector("textarea").select();
    return [h("h2.unseen", {}, say("you")), iconButton("edit", say("edit"), { onclick: edit }), h("p", {}, message.text)];
  }

  #reply(message) {
    const reply = { id: message.id, press: (button, element) => this.#press(message, button, element) };
    const parts = message.parts.map((part, index) => draw(part, index, reply)).filter(Boolean);
    const trace = () => get(`messages/${message.id}/trace`).then(showTrace, trouble);
    const copy = async ({ currentTarget }) => {
      await navigator.clipboard.writeText(parts.map((each) => each.innerText).join("\n\n"));
      fill(currentTarget, icon("copy"), say("copied"));
    };
    const thumb = (each) =>
      iconButton(each.action, say(each.action), { class: each.action, onclick: (event) => reply.press(each, event.currentTarget) });
    return [
      h("h2.unseen", {}, "Salescoach"),
      message.title && h("h3", {}, message.title),
      parts,
      message.finished
        ? h("footer", {},
            message.traced && h("button.quiet", { onclick: trace }, icon("trace"), say("trace")),
            message.traced && navigator.clipboard && h("button.quiet", { onclick: copy }, icon("copy"), say("copy")),
            message.thumbs.map(thumb),
            h("time", {}, time(message.at * 1000)),
          )
        : h("p.status", {}, message.step || say("thinking")),
    ];
  }

  async #press(message, { action, value, values }, element) {
    if (element.ariaDisabled) return;
    element.ariaDisabled = "true";
    this.#reading.expect();
    // A suggestion is asked as if typed, so that it shows in the thread and can be edited.
    await (action === "ask" ? this.ask(value) : this.#act(`api/messages/${message.id}/presses`, { action, value, values }));
    await this.#followed;
    element.ariaDisabled = null;
  }

  async #welcome() {
    const starters = h("div.starters");
    this.#scroller.prepend(h("div.welcome", {},
      h("img", { src: "icon.svg", alt: "", width: 48, height: 48 }),
      h("h2", {}, say("hello", { name: me.name.split(" ")[0] })),
      h("p", {}, say("scope", me)),
      starters,
    ));
    const ask = (text, id) => () => (this.ask(text, id), this.focus());
    const questions = await getPatiently("starters", this.#left).catch(() => []);
    fill(starters, questions.map((text) => h("button", { onclick: ask(text, newId()) }, text)));
  }
}
