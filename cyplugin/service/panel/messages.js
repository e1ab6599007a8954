// What the panel says, in the words of its forms.
"use strict";

// The service names an option as scripts do. Quoted text is the user's own, and is passed over.
const OPTION = new RegExp([
  /((?:^|[\s(])(?:'[^']*'|"[^"]*"))/,
  /`?--([a-z][a-z-]*)(?: [A-Z]{3,}\b)?`?/,
  /(^Invalid )([a-z_.]+)(?:\.\S*)?/,
  /`([a-z_]+)`/,
  /\b([a-z]+(?:_[a-z]+)+\b|[a-z]+(?= had no effect| is required| ?=))/,
].map((part) => part.source).join("|"), "g");

let toastTimer = null;

// A sentence with each option under its label, which leads to its field.
function worded(text) {
  const parts = [];
  let end = 0;
  text.replace(OPTION, (whole, quoted, flag, lead, invalid, ticked, bare, start) => {
    const field = !quoted && findField(flag || invalid || ticked || bare);
    if (!field) return;
    parts.push(text.slice(end, start), lead, button(field.schema.title, () => revealField(field), "link"));
    end = start + whole.length;
  });
  return [...parts, text.slice(end)];
}

function paragraphs(lines) {
  return lines.map((line) => h("p", {}, worded(line)));
}

// Good news fades. A failure or an offer stays until it is closed, or no longer holds.
function toast(lines, { bad = false, offer = null, unreachable = false } = {}) {
  const hadFocus = $("toast").contains(document.activeElement);
  fill($("toast-text"), paragraphs(lines), offer);
  Object.assign($("toast"), { hidden: !lines.length, className: bad ? "toast bad" : "toast", unreachable });
  if (hadFocus) focusView();
  clearTimeout(toastTimer);
  if (lines.length && !bad && !offer) toastTimer = setTimeout(() => toast([]), 4000 + 40 * lines.join().length);
}

function complain(error) {
  const unreachable = ["cytoscape_unavailable", "stopped"].includes(error.code);
  toast([error.message], { bad: true, unreachable });
  if (["changed", "not_found"].includes(error.code)) catchUp().catch(() => null); // polling reports it
}

// An event handler that shows its failure. Its button ignores clicks meanwhile, and keeps the focus.
function action(work) {
  return async (event) => {
    const target = event && event.currentTarget;
    const pressed = target && target.tagName === "BUTTON" ? target : h("button");
    if (pressed.hasAttribute("aria-busy")) return;
    pressed.setAttribute("aria-busy", true);
    try {
      await work(event);
    } catch (error) {
      complain(error);
    } finally {
      pressed.removeAttribute("aria-busy");
    }
  };
}
