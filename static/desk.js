// Keyboard shortcuts and small comforts. Templates opt in with data attributes.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

function activate(element) {
  if (element.matches("a, button")) return element.click();
  element.closest("details")?.setAttribute("open", "");
  (element.querySelector(":checked") ?? element.querySelector("input") ?? element).focus();
}

function stepThroughQueue(offset) {
  const links = all("[data-step]");
  const row = document.activeElement.closest("tr");
  const current = links.findIndex((link) => row?.contains(link));
  links[Math.max(0, Math.min(links.length - 1, current + offset))].focus();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    return event.target.form?.requestSubmit(event.target.form.querySelector("button.primary"));
  }
  if (event.key === "Escape") {
    all(".menu[open]").forEach((menu) => (menu.open = false));
    return document.activeElement.blur();
  }
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const target = all("[data-key]:not([hidden])").find((element) => element.dataset.key === event.key);
  const offset = { j: 1, k: -1 }[event.key];
  if (target) activate(target);
  else if (offset && document.querySelector("[data-step]")) stepThroughQueue(offset);
  else if (event.key === "x") event.target.closest("tr")?.querySelector("[type=checkbox]")?.click();
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  all(".menu[open]").forEach((menu) => (menu.open = menu.contains(target)));
  if (target.dataset.opens) document.getElementById(target.dataset.opens).showModal();
  if ("prints" in target.dataset) window.print();
  if ("selectsAll" in target.dataset) all("tbody [type=checkbox]").forEach((box) => (box.checked = target.checked));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".filters select")) target.form.requestSubmit();
});

// A double click must not send a form twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  if (event.timeStamp - form.sentAt < 2000) event.preventDefault();
  else form.sentAt = event.timeStamp;
});

// A half-written decision outlives comments, evidence work and moving between claims. A saved version ends it.
function keepDraft(form) {
  const key = `draft ${form.action} ${form.elements.seen_version.value}`;
  const draft = JSON.parse(sessionStorage.getItem(key)) ?? {};
  for (const [name, value] of Object.entries(draft)) form.elements[name].value = value;
  if (Object.keys(draft).length) form.closest("details")?.setAttribute("open", "");
  form.addEventListener("input", ({ target }) => {
    draft[target.name] = target.value;
    sessionStorage.setItem(key, JSON.stringify(draft));
  });
}
all("#decision-form").forEach(keepDraft);

// A claim's "previous" and "next" follow the queue as this tab last showed it.
function linkToQueue() {
  const listed = all("[data-step]").map((link) => link.pathname);
  if (listed.length) sessionStorage.setItem("queue", JSON.stringify({ url: location.href, listed }));
  const queue = JSON.parse(sessionStorage.getItem("queue"));
  const position = queue?.listed.indexOf(location.pathname) ?? -1;
  if (position < 0) return;
  const addresses = { queue: queue.url, previous: queue.listed[position - 1], next: queue.listed[position + 1] };
  for (const link of all("[data-queue-link]")) {
    const address = addresses[link.dataset.queueLink];
    if (address) Object.assign(link, { href: address, hidden: false });
  }
}
linkToQueue();

// The Judger may finish after the page has loaded. Its reasons never replace what a person has typed.
document.addEventListener("htmx:afterSettle", () => {
  const explanation = document.querySelector("[data-starts-from-rationale] [name=explanation]");
  const rationale = document.getElementById("live")?.dataset.rationale;
  if (explanation && rationale) explanation.defaultValue = rationale;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const signedOut = new URL(detail.xhr.responseURL).pathname === "/sign-in/";
  if (signedOut) detail.shouldSwap = false;
  document.getElementById("signed-out").hidden = !signedOut;
  document.getElementById("offline").hidden = detail.xhr.status < 500;
});
document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));
