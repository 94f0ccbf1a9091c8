// The pipeline and risk board.

import { fill, h, iconButton, meter } from "./dom.js";
import { showTrace } from "./panel.js";
import { prose } from "./parts.js";
import { getPatiently, say, trouble } from "./server.js";
import { table } from "./tables.js";

const FIRST_CUSTOMERS = 6;
const FIRST_DEALS = 4;

/** `ask(question)` starts a conversation. `left` is aborted when the board is left. */
export function board(ask, left) {
  const element = h("div.board", {}, h("p.status", {}, say("loading")));
  getPatiently("board", left).then(
    (data) => fill(element, content(data, ask)),
    (error) => left.aborted || (fill(element), trouble(error)),
  );
  return h("div.scroller", {}, element);
}

function content({ day, footer, sync, tiles, stages, closing, customers, questions }, ask) {
  const heading = (title, question) =>
    h("header", {}, h("h2", {}, say(title)), h("button.quiet", { onclick: () => ask(question) }, say("whole_list")));
  return [
    h("p.note", {}, `${day} · ${footer}`),
    sync.length > 0 && h("section.sync", {}, sync.map(({ text, is_bad }) => h("p.note", { class: is_bad && "bad" }, text))),
    h("div.tiles", {}, tiles.map((each) => tile(each, footer))),
    h("div.columns", {},
      stages.length > 0 && h("section.card", {}, h("header", {}, h("h2", {}, say("by_stage"))), h("ol.stages", {}, stages.map(stage))),
      closing && h("section.card", {},
        heading("tiles.closing", questions.closing),
        table({ ...closing, title: "", rows: closing.rows.slice(0, FIRST_DEALS) }),
        closing.rows.length > FIRST_DEALS && h("p.note", {}, say("first_deals", { count: FIRST_DEALS })),
      ),
    ),
    customers.length > 0 && h("section.risks", {}, heading("customers_at_risk", questions.risk), atRisk(customers, ask)),
  ];
}

function tile({ name, figure, calm, nodes, notes, queries }, footer) {
  const title = say(`tiles.${name}`);
  const trace = () => showTrace({ queries, footer });
  return h(`section.card.tile.${name}`, {},
    h("header", {}, h("h2", {}, title), iconButton("trace", `${say("trace")}: ${title}`, { onclick: trace })),
    h("p.headline", { class: calm && "calm" }, figure),
    prose(nodes),
    notes.length > 0 && h("details", {}, h("summary", {}, say("caveats")), notes.map((note) => h("p.note", {}, note))),
  );
}

function stage({ stage, deals, amount, share }) {
  return h("li", {}, h("span", {}, stage), h("small", {}, say("deals", { count: deals })), h("b", {}, amount), meter(share));
}

function atRisk(customers, ask) {
  const cards = customers.map((each) => customer(each, ask));
  const list = h("ol.customers", {}, cards.slice(0, FIRST_CUSTOMERS));
  const showAll = ({ currentTarget }) => {
    fill(list, cards);
    cards[FIRST_CUSTOMERS].querySelector("button").focus();
    currentTarget.remove();
  };
  const more = cards.length > FIRST_CUSTOMERS && h("button", { onclick: showAll }, say("show_more"));
  return [list, more];
}

function customer(each, ask) {
  return h("li.card", {},
    h("header", {}, h("h3", {}, each.name), h(`span.level.${each.level}`, {}, each.level_name)),
    h("p.note", {}, [each.amount, each.deal, ...each.owners].filter(Boolean).join(" · ")),
    h("ul", {}, each.reasons.map((reason) => h("li", {}, reason))),
    h("footer", {},
      h("p", {}, h("b", {}, say("next_step")), " ", each.next_step),
      h("button", { "aria-label": `${say("why")} ${each.name}`, onclick: () => ask(each.why) }, say("why")),
    ),
  );
}
