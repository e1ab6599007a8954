// A picture that can be zoomed and dragged. At scale 1 its labels are 12 pixels high.
"use strict";

const SMALLEST_READABLE = 0.66;
const COMFORTABLE = 0.8;
const ZOOM_STEP = 1.3;

// After the window was resized, or a tab has come into view.
function adaptViewers() {
  document.querySelectorAll(".frame").forEach((frame) => frame.adapt());
}

window.addEventListener("resize", adaptViewers);

function viewer(source, description) {
  let scale = 1;
  let natural = null; // read once and unsized, since WebKit reports an SVG's size as it is shown
  const image = h("img", { className: "picture", alt: description, draggable: false });
  const frame = h("div", { className: "frame", tabIndex: 0 });
  const note = hint();
  const fitting = () => Math.min((frame.offsetWidth - 2) / natural[0], tallest() / natural[1]);
  const whole = () => Math.min(frame.clientWidth / natural[0], frame.clientHeight / natural[1]);
  const tallest = () => Math.max(220, Math.min(0.6 * window.innerHeight, 1.1 * frame.offsetWidth));
  const zoom = (wanted, centre = middle()) => {
    scale = Math.max(Math.min(wanted, 3), Math.min(whole(), 1));
    const [width, height] = natural.map((length) => scale * length);
    Object.assign(image.style, { width: `${Math.floor(width)}px`, height: `${Math.floor(height)}px` });
    frame.scrollLeft = centre[0] * width - frame.clientWidth / 2;
    frame.scrollTop = centre[1] * height - frame.clientHeight / 2;
    frame.classList.toggle("movable", width > frame.clientWidth + 1 || height > frame.clientHeight + 1);
    fill(note, frame.classList.contains("movable") && "Drag to see the rest.");
  };
  const middle = () => [
    (frame.scrollLeft + frame.clientWidth / 2) / Math.max(image.offsetWidth, frame.clientWidth),
    (frame.scrollTop + frame.clientHeight / 2) / Math.max(image.offsetHeight, frame.clientHeight),
  ];
  // It opens whole if its labels can be read so, and otherwise on its middle.
  frame.adapt = () => {
    if (!natural || !frame.offsetWidth || frame.offsetWidth === frame.adaptedTo) return;
    frame.adaptedTo = frame.offsetWidth;
    const first = fitting() >= SMALLEST_READABLE ? Math.min(fitting(), 1.25) : COMFORTABLE;
    frame.style.height = `${Math.min(first * natural[1], tallest()) + 2}px`;
    zoom(first, [0.5, 0.5]);
  };
  image.onload = () => {
    natural = [image.naturalWidth, image.naturalHeight];
    fill(frame, image).adapt();
  };
  image.onerror = () => fill(frame, hint("The picture could not be drawn."));
  image.src = source;
  frame.onmousedown = (down) => {
    const [left, top] = [frame.scrollLeft + down.clientX, frame.scrollTop + down.clientY];
    const drag = (move) => Object.assign(frame, { scrollLeft: left - move.clientX, scrollTop: top - move.clientY });
    document.addEventListener("mousemove", drag);
    document.addEventListener("mouseup", () => document.removeEventListener("mousemove", drag), { once: true });
    down.preventDefault();
  };
  frame.onkeydown = (event) => {
    const step = { [KEYS.left]: [-40, 0], [KEYS.up]: [0, -40], [KEYS.right]: [40, 0], [KEYS.down]: [0, 40] }[event.keyCode];
    if (!step || !frame.classList.contains("movable")) return;
    Object.assign(frame, { scrollLeft: frame.scrollLeft + step[0], scrollTop: frame.scrollTop + step[1] });
    event.preventDefault();
  };
  const control = (text, label, wanted) => h("button", { type: "button", className: "chip", "aria-label": label, title: label, onclick: () => zoom(wanted()) }, text);
  return h("div", { className: "viewer" }, frame, h("div", { className: "ends" }, note, h("span", { className: "tight" },
    control("−", "Zoom out", () => scale / ZOOM_STEP), control("+", "Zoom in", () => scale * ZOOM_STEP), control("Fit", "Show all of it", whole))));
}
