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

// Good news fades. A failure or an offer stays until it is closed, acted on or no longer holds.
function toast(lines, { bad = false, offer = null, unreachable = false } = {}) {
  const stays = bad || Boolean(offer);
  dismiss((old) => !old.stays || old.said === lines.join() || old.nextSibling);
  if (!lines.length) return;
  const close = () => dismiss((each) => each === message);
  const message = h("div", { className: bad ? "toast bad" : "toast", stays, unreachable, said: lines.join() },
    h("div", { className: "verbatim" }, paragraphs(lines), offer && button(offer.title, () => Promise.resolve(close()).then(offer.take))),
    h("button", { className: "link close", "aria-label": "Close the message", onclick: close }, "×"));
  $("toast").appendChild(message);
  if (!stays) setTimeout(close, 4000 + 40 * lines.join().length);
}

function dismiss(isOver = () => true) {
  const over = Array.from($("toast").children).filter(isOver);
  const hadFocus = over.some((message) => message.contains(document.activeElement));
  over.forEach((message) => message.remove());
  if (hadFocus) focusView();
  return over.length;
}

function complain(error) {
  toast([error.message], { bad: true, unreachable: ["cytoscape_unavailable", "stopped"].includes(error.code) });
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
