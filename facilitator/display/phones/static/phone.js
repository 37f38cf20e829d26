"use strict";
// The server draws the sheet; this keeps it fresh and sends its forms back.

const RETRY_MS = 1500, GIVE_UP_MS = 30000, SURE_MS = 4000, SAID_MS = 7000;
const byId = (id) => document.getElementById(id);
const link = location.hash.slice(1).replace(/[^\w-]/g, "");
const key = ownKey(), drafts = new Map();
let drawn = new Map(), version = "", waiting = null, saidTimer = 0, sending = false, watching = false;

function ownKey() {
  const made = Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage.getItem(link)) localStorage.setItem(link, made);
    return localStorage.getItem(link);
  } catch {
    return made; // With storage forbidden, the seat lasts until the page is closed.
  }
}

async function ask(path, options = {}, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), GIVE_UP_MS);
  try {
    const headers = { Authorization: `Bearer ${link}.${key}` };
    const response = await fetch(path, { ...options, headers, signal: control.signal });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 0, said: "The laptop did not answer. Look at the table's screen before you try again." };
  } finally {
    clearTimeout(timer);
  }
}

function door(title, text, canClaim = false) {
  byId("door-title").textContent = title;
  byId("door-text").textContent = text;
  byId("claim").hidden = !canClaim;
  byId("door").hidden = false;
  byId("bar").hidden = true;
  byId("sheet").replaceChildren();
  drawn = new Map();
  version = "";
}

function goodNight({ said, story }) {
  door("Good night", said);
  if (!story) return;
  byId("story").querySelector("iframe").srcdoc = story;
  byId("save").href = URL.createObjectURL(new Blob([story], { type: "text/html" }));
  byId("read").hidden = false;
}

// Puts what was half entered in a section into the one that replaces it.
function carryOver(old, fresh) {
  if (!fresh.dataset.draft || old?.dataset.draft !== fresh.dataset.draft) return;
  const fields = (section) => [...section.querySelectorAll("input, select, textarea")];
  const ticked = (field) => ["checkbox", "radio"].includes(field.type);
  for (const field of fields(fresh)) {
    const was = fields(old).find((each) => each.name === field.name && (!ticked(each) || each.value === field.value));
    if (!was) continue;
    if (ticked(field)) field.checked = was.checked;
    else field.value = field.type === "number" ? Math.min(was.value, field.max) : was.value;
    if (field.closest("details")) field.closest("details").open = was.closest("details")?.open;
  }
}

// A section that has not changed is left alone, with whatever is being typed or chosen in it.
function draw(html) {
  const fresh = document.createElement("template"), sheet = byId("sheet"), before = drawn;
  fresh.innerHTML = html;
  const sections = [...fresh.content.children];
  drawn = new Map(sections.map((section) => [section.id, section.outerHTML]));
  for (const old of [...sheet.children]) {
    if (before.get(old.id) === drawn.get(old.id)) continue;
    if (old.dataset.draft) drafts.set(old.id, old);
    old.remove();
  }
  sections.forEach((section, at) => {
    if (sheet.children[at]?.id === section.id) return;
    carryOver(drafts.get(section.id), section);
    sheet.insertBefore(section, sheet.children[at] ?? null);
  });
  byId("door").hidden = true;
  byId("bar").hidden = false;
}

async function watch() {
  if (watching) return;
  watching = true;
  while (watching) {
    waiting = new AbortController();
    const answer = await ask(`/seat?after=${version}`, {}, waiting);
    const lost = ![200, 403, 410].includes(answer.status) && waiting.signal.reason !== "woke";
    byId("offline").hidden = !lost;
    if (answer.html) {
      draw(answer.html);
      version = answer.version;
    } else if (answer.invited) {
      door(`${answer.invited}’s seat`, "Only one phone can take it. If it is not yours, scan your own code.", true);
      watching = false;
    } else if (answer.status === 403 || answer.status === 410) {
      if (answer.status === 403) door("No seat here", answer.said);
      else goodNight(answer);
      watching = false;
    } else if (lost) {
      version = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function wake() {
  if (document.hidden) return;
  version = "";
  waiting?.abort("woke");
}

// What cannot be taken back needs a second tap.
function sure(button) {
  const relax = () => {
    button.textContent = button.dataset.label;
    delete button.dataset.label;
    clearTimeout(button.timer);
  };
  if (!button.dataset.sure) return true;
  if (button.dataset.label) {
    relax();
    return true;
  }
  button.dataset.label = button.textContent;
  button.textContent = button.dataset.sure;
  button.timer = setTimeout(relax, SURE_MS);
  return false;
}

async function send(path, body) {
  const answer = await ask(path, { method: "POST", body }), said = byId("said");
  said.textContent = answer.said;
  said.className = answer.status === 200 ? "" : "refused";
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => (said.textContent = ""), SAID_MS);
}

byId("sheet").addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter ?? event.target.querySelector("[name=move]");
  if (sending || !sure(button)) return;
  const body = new URLSearchParams(new FormData(event.target));
  body.set("move", button.value);
  sending = true;
  await send("/move", body);
  sending = false;
});
byId("sheet").addEventListener("click", ({ target }) => {
  if (target.dataset.step) target.parentElement.querySelector("input").stepUp(Number(target.dataset.step));
});
byId("x-card").addEventListener("click", ({ target }) => sure(target) && send("/x-card"));
byId("claim").addEventListener("click", () => ask("/claim", { method: "POST" }).then(watch));
byId("read").addEventListener("click", () => (byId("story").hidden = false));
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("hashchange", () => location.reload());
watch();
