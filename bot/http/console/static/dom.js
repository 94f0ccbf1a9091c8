// Elements are built, never parsed, so whatever a record or the model says stays text.

export const byId = (id) => document.getElementById(id);

/** `h("button.quiet", { onclick }, "Close")`. A child or attribute that is false or null is left out. */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  for (const each of classes) element.classList.add(each);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#i-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  return fill(svg, use);
}

export function iconButton(name, label, attributes) {
  return h("button.quiet", { type: "button", "aria-label": label, title: label, ...attributes }, icon(name));
}

/** A bar whose length is `share`, from 0 to 1. */
export function meter(share) {
  const bar = h("span.meter", { "aria-hidden": "true" });
  bar.style.setProperty("--share", share);
  return bar;
}

/** For a screen reader. */
export function announce(text) {
  if (byId("announcer").textContent !== text) byId("announcer").textContent = text;
}
