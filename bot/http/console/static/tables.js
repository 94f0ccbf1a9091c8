// A table, which says so when it has more than fits.

import { h, icon } from "./dom.js";
import { say } from "./server.js";

export function table({ title, columns, rows, numeric }) {
  const cells = (tag, row) =>
    h("tr", {}, row.map((text, n) => h(tag, { class: numeric.includes(n) ? "figure" : length(text) }, text)));
  return framed(h("table", {}, h("thead", {}, cells("th", columns)), h("tbody", {}, rows.map((row) => cells("td", row)))), title);
}

/** A sentence is given more room than a name, and a date or a word is never broken. */
export function length(text) {
  const width = text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
  return width > 44 ? "long" : width <= 22 && "short";
}

/** Phones and Macs hide their scroll bars, so a button counts the columns that are out of sight. */
export function framed(table, title) {
  const headings = [...table.rows[0].cells];
  const label = title || headings.map((each) => each.textContent).join(", ");
  const rows = h("div.rows", { tabindex: 0, role: "group", "aria-label": label }, table);
  const cut = () => headings.filter((each) => each.getBoundingClientRect().right > rows.getBoundingClientRect().right + 2);
  const step = () => {
    const [next] = cut();
    const distance = next ? next.getBoundingClientRect().left - rows.getBoundingClientRect().left : -rows.scrollLeft;
    rows.scrollBy(next && distance < 2 ? rows.clientWidth : distance, 0); // a column may be wider than the page
  };
  const words = h("span");
  const more = h("button.quiet.more", { hidden: true, onclick: step }, words, icon("next"));
  const figure = h("figure.table", {}, h("header", {}, title && h("figcaption", {}, title), more), rows);
  const update = () => {
    const count = cut().length;
    more.hidden = !count && !rows.scrollLeft;
    words.textContent = count ? say("more_columns", { count }) : say("first_columns");
    figure.classList.toggle("cut", count > 0);
  };
  rows.addEventListener("scroll", update);
  new ResizeObserver(() => requestAnimationFrame(update)).observe(rows);
  return figure;
}
