// Say what was saved, and above all what was not.
"use strict";

function showProblem(text) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  document.getElementById("alert").replaceChildren(problem);
}

function announce(text) {
  document.getElementById("announcement").textContent = text;
}

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, (event) => {
    if (!event.target.closest("#alert")) document.getElementById("alert").replaceChildren();
  });
}

document.addEventListener("htmx:error", (event) => {
  if (event.detail.error?.name !== "AbortError") {
    showProblem("The server does not answer, so this was not done. Start it again, and repeat the click.");
  }
});

document.addEventListener("htmx:after:swap", (event) => {
  if (event.detail.ctx.request.method === "POST") announce(document.querySelector("[data-announce]")?.textContent ?? "");
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const url = new URL(button.dataset.copy, location).href;
  try {
    await navigator.clipboard.writeText(url);
    announce((button.textContent = "Link copied"));
  } catch {
    // Browsers allow the clipboard only over HTTPS and on loopback.
    prompt("Copy this link:", url);
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(size > target.dataset.largest ? "That is over the size limit. Use: aetio index add" : "");
});
