// Beside the page, or over it on a small screen: a file's preview, or an answer's trace.

import { byId, fill, h, icon, iconButton, meter } from "./dom.js";
import { language, say } from "./server.js";

const panel = byId("panel");
const wide = matchMedia("(min-width: 1100px)");
const number = new Intl.NumberFormat(language, { maximumFractionDigits: 2 }).format;

panel.addEventListener("keydown", (event) => event.key === "Escape" && closePanel());
wide.addEventListener("change", closePanel);

export function closePanel() {
  panel.close();
  panel.replaceChildren();
}

export function preview(name, path) {
  const download = h("a.button", { href: path }, icon("download"), say("download"));
  const sandbox = "allow-popups allow-popups-to-escape-sandbox"; // links open, and nothing runs
  open(name, h("iframe", { src: `${path}/preview`, title: name, sandbox }), download);
}

export function showTrace(trace) {
  const { steps = [], queries, passages = [] } = trace;
  const longest = Math.max(...steps.map((each) => each.seconds));
  open(say("trace_of"), h("div.trace", { tabindex: 0 },
    trace.answered_by && summary(trace),
    section("steps", steps.map((each) => step(each, longest))),
    section("queries", queries.map(query)),
    section("passages", passages.map(passage)),
    trace.footer && h("p.note", {}, trace.footer),
  ));
}

function open(title, content, action) {
  const close = iconButton("close", say("close"), { onclick: closePanel, autofocus: true });
  panel.close();
  fill(panel, h("header", {}, h("h2", { id: "panel-title" }, title), action, close), content);
  wide.matches ? panel.show() : panel.showModal();
}

function seconds(count) {
  return say("seconds", { count: number(count) });
}

function summary(trace) {
  const facts = {
    answered_by: say(`ways.${trace.answered_by}`),
    time: seconds(trace.seconds),
    skill: trace.skills.join(" → ") || "–",
    tokens: `${number(trace.tokens_in)} / ${number(trace.tokens_out)}`,
  };
  return h("dl.facts", {}, Object.entries(facts).map(([key, value]) => h("div", {}, h("dt", {}, say(key)), h("dd", {}, value))));
}

function section(key, items) {
  return items.length > 0 && h("section", {}, h("h3", {}, say(key)), h("ol", {}, items.map((item) => h("li", {}, item))));
}

function step(each, longest) {
  const isModel = each.kind === "model";
  const about = [isModel && each.name, each.skill, isModel && `${say("tokens")} ${each.tokens_in} / ${each.tokens_out}`];
  return h(`details.${each.kind}`, {},
    h("summary", {},
      isModel ? h("span", {}, say("model")) : h("code", {}, each.name, each.failed && h("em", {}, ` ${say("failed")}`)),
      meter(each.seconds / longest),
      h("small", {}, seconds(each.seconds)),
    ),
    h("p.note", {}, about.filter(Boolean).join(" · ")),
    ["input", "output"].map((key) => each[key] && [h("p.note", {}, say(key)), h("pre", {}, each[key])]),
  );
}

function query({ sql, rows, truncated }) {
  return [h("pre", {}, sql.trim()), h("p.note", {}, say("rows", { count: number(rows) + (truncated ? "+" : "") }))];
}

function passage({ source, where, quote, score, used }) {
  const about = [where, score !== null && say("score", { score: score.toPrecision(3) }), !used && say("unused")];
  return h("details.passage", {},
    h("summary", {}, h("b", {}, source), h("small", {}, about.filter(Boolean).join(" · "))),
    h("blockquote", {}, quote),
  );
}
