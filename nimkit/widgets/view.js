// Shows the page that Python drew, and reports clicks. It knows no game's rules.

const RUN_AGAIN =
  "click the code of this cell, choose Run ▸ Run All Above Selected Cell, then press Shift+Enter.";
const NO_REPLY = `No reply from Python. If a cell is running, wait for it; if not, ${RUN_AGAIN}`;
const STOPPED = `Python has stopped. To go on, ${RUN_AGAIN}`;
const WORKING = "Working… To stop it, choose Kernel ▸ Interrupt Kernel.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Change `old` in place until it matches `fresh`, so that focus and live regions survive.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return;
  }
  for (const { name } of Array.from(old.attributes)) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.nodeName === "svg") return; // its shapes are left to `redraw`
  const [olds, news] = [Array.from(old.childNodes), Array.from(fresh.childNodes)];
  news.forEach((child, at) => (olds[at] ? morph(olds[at], child) : old.append(child)));
  for (const extra of olds.slice(news.length)) extra.remove();
}

// A tree has thousands of shapes and a step changes a few, so only the new ones are parsed.
const shapesIn = new WeakMap();
function redraw(svg, markup) {
  const [olds, nodes] = [shapesIn.get(svg) ?? [], Array.from(svg.childNodes)];
  const news = markup.match(/<text.*?<\/text>|<[^>]*>/gs) ?? [];
  const wanted = new Set(news);
  let [at, added] = [0, ""];
  for (const shape of news) {
    while (at < olds.length && !wanted.has(olds[at])) nodes[at++].remove();
    if (olds[at] === shape) {
      if (added) nodes[at].insertAdjacentHTML("beforebegin", added);
      [at, added] = [at + 1, ""];
    } else added += shape;
  }
  for (const extra of nodes.slice(at)) extra.remove();
  svg.insertAdjacentHTML("beforeend", added);
  shapesIn.set(svg, news);
}

function update(page, html) {
  const [fresh, pictures] = [document.createElement("template"), []];
  fresh.innerHTML = html.replace(/(<svg [^>]*>)(.*?)(?=<\/svg>)/gs, (_, opening, shapes) => {
    pictures.push(shapes);
    return opening;
  });
  morph(page, fresh.content.firstChild);
  page.querySelectorAll("svg").forEach((svg, at) => redraw(svg, pictures[at]));
}

// A field that someone has touched no longer follows its attributes by itself. The one in use
// is left alone until Python has answered it.
function resetFields(root, answered) {
  for (const field of root.querySelectorAll("input, select")) {
    if (field === document.activeElement && field.dataset.key !== answered) continue;
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else field.value = field.getAttribute("value");
  }
}

function nearestSpot(from, [dx, dy]) {
  const here = from.getBoundingClientRect();
  const cost = (spot) => {
    const there = spot.getBoundingClientRect();
    const [x, y] = [there.x - here.x, there.y - here.y];
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    return ahead > 4 ? (dx ? ahead + 50 * aside : 50 * ahead + aside) : Infinity;
  };
  const spots = Array.from(from.parentElement.querySelectorAll("button.nk-spot"));
  return spots.filter((spot) => cost(spot) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

// Show what a spot's move would change, which Python has drawn in advance.
function preview(page, spot) {
  const svg = page.querySelector(".nk-preview svg");
  if (svg) redraw(svg, spot?.dataset?.preview ?? "");
}

// Scroll a picture's own frame, and never the notebook, to where the action is.
function reveal(root) {
  const target = root.querySelector(".nk-reveal");
  const frame = target?.closest(".nk-frame");
  if (!frame) return;
  const [inner, outer] = [target.getBoundingClientRect(), frame.getBoundingClientRect()];
  const shift = (low, high, min, max) => Math.min(Math.max(0, high - max), low - min);
  const gutter = frame.querySelector(".nk-gutter > div")?.offsetWidth ?? 160;
  const air = Math.max(0, Math.min(24, (frame.clientHeight - inner.height) / 2));
  const bottom = outer.top + frame.clientHeight;
  const [left, right] = [outer.left + gutter + 6, outer.right - 24];
  const excess = Math.max(0, inner.width - (right - left)) / 2; // a parent stands in the middle
  frame.scrollLeft += shift(inner.left + excess, inner.right - excess, left, right);
  frame.scrollTop += shift(inner.top, inner.bottom, outer.top + air, bottom - air);
}

function render({ model, el }) {
  el.innerHTML =
    '<div class="nk"><p class="nk-stopped" aria-live="polite"></p><div></div>' +
    '<p class="nk-wire" aria-live="polite"></p></div>';
  const root = el.firstChild;
  const [notice, page, wire] = root.children;
  let [revision, unanswered, kernelGone, lastKey, wireTimer, playTimer] = [0, 0, false];

  // ipywidgets puts this class on a view whose kernel does not know it.
  function showIfStopped() {
    const stopped = kernelGone || el.classList.contains("jupyter-widgets-disconnected");
    notice.textContent = stopped ? STOPPED : "";
    if (!stopped) return;
    clearTimeout(playTimer);
    tellAfter(0, "");
    for (const code of page.querySelectorAll("details")) code.open = true;
    for (const control of page.querySelectorAll("[data-key]")) control.setAttribute("disabled", "");
  }

  function loseKernel() {
    kernelGone = true;
    showIfStopped();
  }

  function tellAfter(delay, text) {
    clearTimeout(wireTimer);
    wireTimer = setTimeout(() => (wire.textContent = text), delay);
  }

  function send(key, value) {
    lastKey = key;
    if (!unanswered++) tellAfter(2500, NO_REPLY);
    try {
      model.send({ key, value, revision });
    } catch {
      loseKernel();
    }
  }

  function hear({ reply }) {
    if (reply === "heard") return tellAfter(600, WORKING);
    unanswered = Math.max(0, unanswered - 1);
    tellAfter(0, "");
    if (!unanswered) resetFields(page, lastKey);
  }

  function show() {
    const state = model.get("state");
    const key = page.contains(document.activeElement) && document.activeElement.dataset.key;
    const onBoard = key && document.activeElement.matches(".nk-spot");
    revision = state.revision;
    update(page, state.html);
    resetFields(page);
    if (key && document.activeElement.dataset?.key !== key) {
      const controls = Array.from(page.querySelectorAll("[data-key]:not(div)"));
      const usable = onBoard
        ? ".nk-spot:not([tabindex]), :not(.nk-spot, [aria-disabled])"
        : ":not([aria-disabled])";
      const next =
        controls.find((each) => each.dataset.key === key) ??
        controls.find((each) => each.matches(usable));
      next?.focus({ preventScroll: true });
    }
    reveal(page);
    preview(page, page.querySelector(":focus-visible"));
    clearTimeout(playTimer);
    if (state.tick) playTimer = setTimeout(() => send("tick"), state.tick);
    showIfStopped();
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-key], .nk-spot");
    if (!button || button.matches("[aria-disabled], [disabled]")) return;
    if (event.detail > 1 && "once" in button.dataset) return; // the rest of a double click
    send(button.dataset.key);
  });
  root.addEventListener("pointermove", (event) => preview(page, event.target));
  root.addEventListener("focusin", () => preview(page, page.querySelector(":focus-visible")));
  for (const kind of ["pointerleave", "focusout"]) {
    root.addEventListener(kind, () => preview(page));
  }
  for (const kind of ["input", "change"]) {
    root.addEventListener(kind, ({ target }) => {
      if ((kind === "input") !== (target.type === "range")) return;
      send(target.dataset.key, target.type === "checkbox" ? target.checked : target.value);
    });
  }
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" || (event.key === "Enter" && event.shiftKey)) return;
    if ((event.ctrlKey || event.metaKey) && event.key === "s") return;
    event.stopPropagation(); // or JupyterLab would take the key as a command
    if (event.repeat && event.key === "Enter" && "once" in event.target.dataset) {
      event.preventDefault();
    }
    if (event.key in ARROWS && event.target.matches(".nk-spot")) {
      event.preventDefault();
      nearestSpot(event.target, ARROWS[event.key])?.focus();
    }
  });
  model.on("change:state", show);
  model.on("comm_live_update", showIfStopped);
  model.on("msg:custom", hear);
  const kernel = model.widget_manager?.kernel;
  const noteRestart = (_, status) => status.endsWith("restarting") && loseKernel();
  kernel?.disposed?.connect(loseKernel);
  kernel?.statusChanged?.connect(noteRestart);
  show();
  const resizes = new ResizeObserver(() => reveal(page)); // a view has no size when first drawn
  resizes.observe(page);
  // Run All scrolls to the last cell while the outputs are empty, and they then push it away.
  const arrival = setTimeout(() => {
    if (el.closest(".jp-Cell.jp-mod-active")) el.scrollIntoView({ block: "nearest" });
  }, 100);
  return () => {
    for (const timer of [wireTimer, playTimer, arrival]) clearTimeout(timer);
    resizes.disconnect();
    kernel?.disposed?.disconnect(loseKernel);
    kernel?.statusChanged?.disconnect(noteRestart);
  };
}

export default { render };
