// Talking to the server, and what it said of the person who is signed in.

import { byId } from "./dom.js";

const SILENCE_MS = 40_000; // a stream ends well before this, unless its connection has died unnoticed

class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export const language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const me = await get("me");

/** `say("hello", { name })` */
export function say(key, values = {}) {
  const sentence = key.split(".").reduce((section, name) => section[name], me.words);
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function get(path) {
  return (await request(`api/${path}?language=${language}`)).json();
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
  const known = { 400: what.message, 404: say("gone"), 503: say("crm_down") };
  byId("trouble").textContent = what instanceof Error ? (known[what.status] ?? say("unreachable")) : what;
}

async function request(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  if (response.status === 401) location.replace("sign-in");
  throw new Refusal(response.status, (await response.json().catch(() => ({}))).detail);
}
