// The frame around every view: the menu, the list of threads, and which view the address names.

import { board } from "./board.js";
import { byId, fill, h, icon, iconButton } from "./dom.js";
import { closePanel } from "./panel.js";
import { get, language, me, post, say, trouble } from "./server.js";
import { NOTICES, Thread } from "./thread.js";

const REFRESH_MS = 20_000;
const THREADS = 100; // at a time
const READ = `read:${me.id}`; // the position of the last notice that was looked at

const root = document.documentElement;
const heading = h("h1");
const recent = h("ul.recent", { "aria-labelledby": "recent" });
const older = h("li", {}, h("button.quiet", { onclick: () => ((most += THREADS), refresh()) }, say("older")));
const unread = h("span.unread", { hidden: true }, say("unread"));
const dot = h("span.unread", { hidden: true }); // on a phone, where the menu is closed
const opener = iconButton("menu", say("menu"), { popovertarget: "menu" });
let leaving = new AbortController();
let thread = null;
let threads = [];
let most = THREADS;

function route() {
  const id = location.hash.match(/^#\/t\/([\w.~-]+)$/)?.[1];
  leaving.abort();
  const { signal: left } = (leaving = new AbortController());
  const readUpTo = id === NOTICES ? Number(localStorage[READ] ?? 0) : Infinity;
  thread = location.hash === "#/board" ? null : new Thread(id, { changed: refresh, left, readUpTo });
  closePanel();
  trouble();
  byId("menu").hidePopover();
  fill(byId("view"), thread?.element ?? board(askAfresh, left));
  // On a phone, a focused box would cover half of the page with a keyboard.
  (thread && matchMedia("(hover: hover)").matches ? thread : byId("view")).focus();
  showPlace();
}

function go(hash) {
  if (location.hash !== hash) history.pushState(null, "", hash);
  route();
}

function askAfresh(question) {
  go("#/");
  thread.ask(question);
}

async function refresh() {
  const before = JSON.stringify(threads);
  threads = await get("threads", { most }).catch(() => threads);
  if (JSON.stringify(threads) !== before) {
    const listed = threads.filter((each) => each.id !== NOTICES);
    fill(recent, listed.map(({ id, title }) => h("li", {}, h("a", { href: `#/t/${id}`, title }, title))), older);
  }
  older.hidden = threads.length < most;
  showPlace();
}

/** Notices and what was asked on another device arrive unasked, and what they may no longer see goes. */
async function catchUp() {
  if (document.hidden) return;
  await refresh();
  if (thread && (threads.find(({ id }) => id === thread.id)?.latest ?? 0) !== thread.latest) thread.follow();
}

function showPlace() {
  const find = (id) => threads.find((each) => each.id === id);
  const notices = find(NOTICES)?.latest ?? 0;
  if (thread?.id === NOTICES && thread.latest) localStorage[READ] = thread.latest;
  dot.hidden = unread.hidden = thread?.id === NOTICES || notices <= (localStorage[READ] ?? 0);
  opener.ariaLabel = say(unread.hidden ? "menu" : "menu_unread");
  heading.textContent = !thread ? say("board") : thread.id === NOTICES ? say("notices") : (find(thread.id)?.title ?? say("new"));
  document.title = `${unread.hidden ? "" : "• "}${heading.textContent} · Salescoach`;
  for (const link of byId("menu").querySelectorAll("a")) link.ariaCurrent = link.hash === location.hash ? "page" : null;
}

function switchLanguage() {
  localStorage.language = language === "zh" ? "en" : "zh";
  location.reload();
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
}

async function signOut() {
  await post("sign-out");
  sessionStorage.clear();
  delete localStorage.person;
  location.replace("sign-in");
}

root.lang = language;
root.dataset.theme = localStorage.theme ?? "";
fill(byId("menu"),
  h("button.skip", { onclick: () => (thread ?? byId("view")).focus() }, say("skip")),
  h("p.brand", {}, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "Salescoach"),
  h("button.new", { onclick: () => go("#/") }, icon("plus"), say("new")),
  h("a", { href: "#/board" }, icon("board"), say("board")),
  h("a", { href: `#/t/${NOTICES}` }, icon("bell"), say("notices"), unread),
  h("p.note", { id: "recent" }, say("recent")),
  recent,
  h("footer", {},
    h("b", {}, me.name),
    h("button.quiet", { onclick: switchLanguage }, say("other_language")),
    iconButton("theme", say("theme"), { onclick: switchTheme }),
    iconButton("leave", say("sign_out"), { onclick: () => signOut().catch(trouble) }),
  ),
);
opener.append(dot);
fill(byId("bar"),
  opener,
  heading,
  me.made_up && h("span.made-up", {}, say("made_up")),
);
// A link to the place that is open changes no address, and so would not load it again.
byId("menu").addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && route());
addEventListener("hashchange", route);
document.addEventListener("visibilitychange", catchUp);
setInterval(catchUp, REFRESH_MS);
route();
refresh();
