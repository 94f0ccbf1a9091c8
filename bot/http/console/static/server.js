// Talking to the server, and what it said of the person who is signed in.

import { byId } from "./dom.js";

const SILENCE_MS = 40_000; // a stream ends well before this, unless its connection has died unnoticed
const RETRY_MS = 1500;

class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export const language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const me = {};
Object.assign(me, await getPatiently("me"));

// A browser has one session for all its tabs. This tells the others at once whose it now is.
localStorage.person = me.id;
addEventListener("storage", ({ key, newValue }) => key === "person" && newValue !== me.id && startAgain());

/** `say("hello", { name })` */
export function say(key, values = {}) {
  const sentence = key.split(".").reduce((section, name) => section[name], me.words);
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function get(path, query = {}) {
  return (await request(`api/${path}?${new URLSearchParams({ language, ...query })}`)).json();
}

/** Tries until the server and the CRM are back, or `left` is aborted. */
export async function getPatiently(path, left) {
  for (let failures = 0; ; failures++) {
    left?.throwIfAborted();
    try {
      const found = await get(path);
      if (failures) trouble();
      return found;
    } catch (error) {
      if (error.status < 500 || left?.aborted) throw error;
      if (me.words) trouble(say(isCrmDown(error) ? "waiting_for_crm" : "reconnecting"));
      await pause(Math.min(failures + 1, 6));
    }
  }
}

export function pause(times = 1) {
  return new Promise((resolve) => setTimeout(resolve, times * RETRY_MS));
}

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** The JSON of each server-sent event. */
export async function* events(path, signal) {
  const response = await request(path, { signal: AbortSignal.any([signal, AbortSignal.timeout(SILENCE_MS)]) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const whole = (rest + chunk.value).split("\n\n");
    rest = whole.pop();
    for (const event of whole) yield JSON.parse(event.slice("data: ".length));
  }
}

/** Shows what went wrong, or with no argument that nothing is wrong any more. */
export function trouble(what = "") {
  byId("trouble").textContent = what instanceof Error ? explain(what) : what;
}

function explain(error) {
  if (error.status === 400) return error.message;
  return say(error.status === 404 ? "gone" : isCrmDown(error) ? "crm_down" : "unreachable");
}

/** A proxy says 503 too, when it is the server that is down. */
function isCrmDown({ status, message }) {
  return status === 503 && message !== "";
}

/** As whoever is signed in now. */
function startAgain() {
  document.body.hidden = true;
  location.replace("./");
}

async function request(path, options = {}) {
  const headers = { ...options.headers, ...(me.id && { "Salescoach-Person": me.id }) };
  const response = await fetch(path, { ...options, headers });
  if (response.ok) return response;
  if (response.status === 401) location.replace("sign-in");
  if (response.status === 409) startAgain();
  throw new Refusal(response.status, (await response.json().catch(() => ({}))).detail);
}
