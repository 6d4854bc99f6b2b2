// The server holds the drafts and runs every selector. This sends it gestures and shows what it answers.
const COLOURS = ["#1d5bb5", "#d1342a", "#0c8a58", "#b26a00", "#8a3fd1", "#00839b", "#c22f87"];
const TYPING_PAUSE = 250;

const $ = selector => document.querySelector(selector);
const mode = () => $("[name=mode]:checked").value;
const rows = () => [...$(`#${mode()}`).children];
const inputOf = row => row.querySelector("input, textarea");

const [page, preview] = await Promise.all([loaded($("#page"), "page"), loaded($("#preview"), "preview")]);
const elements = new Map([...page.querySelectorAll("[data-pick]")].map(each => [Number(each.dataset.pick), each]));
let active, view, typed, hovered;
let queue = Promise.resolve();

function loaded(frame, source) {
  return new Promise(resolve => {
    frame.addEventListener("load", () => resolve(frame.contentDocument));
    frame.src = source;
  });
}

function send(action, details = {}) {
  sendTyped();
  const gesture = { mode: mode(), field: active.dataset.name, action, ...details };
  const turn = (queue = queue.then(() => ask(gesture)).catch(() => say("feedspiders pick does not answer.", true)));
  $("aside").ariaBusy = true;
  return turn.then(() => ($("aside").ariaBusy = turn !== queue || Boolean(typed)));
}

// What was typed goes first, so that a quick click on Save does not lose it.
function sendTyped() {
  if (!typed) return;
  const { timer, ...details } = typed;
  clearTimeout(timer);
  typed = null;
  send("write", details);
}

async function ask(gesture) {
  const response = await fetch("gesture", { method: "POST", body: JSON.stringify(gesture) });
  const answer = await response.json();
  if (gesture.mode !== mode()) return;
  if (answer.preview !== view?.preview) {
    preview.body.innerHTML = answer.preview;
    loadImages(preview);
  }
  view = answer;
  show(gesture.isTyped);
}

function show(isTyping) {
  for (const row of rows()) {
    const [selector, matches] = [view.selectors[row.dataset.name], view.matches[row.dataset.name]];
    if (row !== active || !(isTyping || typed)) inputOf(row).value = selector;
    const count = row.querySelector("small");
    count.textContent = selector ? matches.length : "";
    count.classList.toggle("none", !matches.length);
  }
  $("#trouble").textContent = view.trouble;
  $("#text").textContent = view.text;
  $("#path").textContent = view.path;
  $("#save").value = view.wouldReplace ? "replace" : "save";
  $("#save").textContent = view.wouldReplace ? "Replace" : view.isSaved ? "Saved" : "Save";
  $("#save").disabled = view.isSaved || Boolean(view.trouble);
  say(view.error ?? active.dataset.hint, Boolean(view.error));
  mark();
}

function say(text, isError) {
  $("#hint").textContent = text;
  $("#hint").classList.toggle("error", isError);
}

function matchesOf(row) {
  return view.matches[row.dataset.name].map(number => elements.get(number)).filter(Boolean);
}

function mark() {
  for (const element of page.querySelectorAll("[data-pick-mark]")) element.removeAttribute("data-pick-mark");
  for (const row of [...rows(), active]) {
    for (const element of matchesOf(row)) {
      element.dataset.pickMark = row === active ? "active" : "";
      element.style.setProperty("--pick-colour", row.style.getPropertyValue("--colour"));
    }
  }
}

async function activate(row) {
  if (row === active) return;
  sendTyped();
  active?.classList.remove("active");
  (active = row).classList.add("active");
  await send("show");
  const matches = row === active && view ? matchesOf(row) : [];
  if (!matches.some(isInSight)) matches[0]?.scrollIntoView();
}

function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < page.defaultView.innerHeight;
}

function showMode() {
  for (const fields of document.querySelectorAll(".fields")) fields.hidden = fields.id !== mode();
  rows().forEach((row, index) => row.style.setProperty("--colour", COLOURS[index]));
  activate(rows()[0]);
}

// Sites lay empty links and veils over their cards. The user means what shows through.
function elementAt({ clientX, clientY }) {
  const stack = page.elementsFromPoint(clientX, clientY).filter(each => each.hasAttribute("data-pick"));
  return stack.find(each => each.matches("img") || each.textContent.trim()) ?? stack[0];
}

function hover(element) {
  hovered?.removeAttribute("data-pick-hover");
  (hovered = element)?.setAttribute("data-pick-hover", "");
}

function loadImages(frameDocument) {
  const waiting = [...frameDocument.querySelectorAll("img[data-pick-src]")];
  async function loadInTurn() {
    while (waiting[0]?.isConnected) {
      const [image] = waiting.splice(Math.max(0, waiting.findIndex(isInSight)), 1);
      // A lazy image that is out of sight would never load, and would hold up all the others.
      image.loading = "eager";
      image.src = image.dataset.pickSrc;
      await image.decode().catch(() => {});
    }
  }
  loadInTurn();
  loadInTurn();
}

for (const row of document.querySelectorAll(".field")) {
  row.addEventListener("focusin", () => activate(row));
  row.addEventListener("input", ({ target }) => {
    clearTimeout(typed?.timer);
    const timer = setTimeout(sendTyped, TYPING_PAUSE);
    typed = { timer, mode: mode(), field: row.dataset.name, selector: target.value, isTyped: true };
    $("aside").ariaBusy = true;
    $("#save").disabled = false;
  });
}
for (const choice of document.querySelectorAll("[name=mode]")) choice.addEventListener("change", showMode);
$("#widen").addEventListener("click", () => send("widen"));
$("#narrow").addEventListener("click", () => send("narrow"));
$("#clear").addEventListener("click", () => send("write"));
$("#save").addEventListener("click", () => send($("#save").value));
$("#styles").addEventListener("change", ({ target }) => {
  for (const sheet of page.styleSheets) sheet.disabled = !target.checked && sheet.ownerNode.id !== "feedspiders-marks";
});
page.addEventListener("pointermove", event => hover(elementAt(event)));
page.documentElement.addEventListener("pointerleave", () => hover(null));
page.addEventListener("click", event => {
  event.preventDefault();
  const element = elementAt(event);
  if (element) send(event.shiftKey ? "add" : "point", { element: Number(element.dataset.pick) });
});

// No script is there to dismiss a banner, so let it scroll away.
for (const banner of [...elements.values()].filter(each => getComputedStyle(each).position === "fixed")) {
  banner.style.setProperty("position", "absolute", "important");
}
showMode();
loadImages(page);
