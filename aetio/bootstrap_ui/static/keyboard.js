// j and k move among the page's [data-item]s. Any other key works the control that has it as its [data-key].
"use strict";

(() => {
  let current = { id: null, place: -1 };
  const items = () => [...document.querySelectorAll("[data-item]")];
  const isOn = () => localStorage.getItem("shortcuts") !== "off";

  function choose(item, takesFocus) {
    if (!item) return;
    document.querySelector("[data-item].current")?.classList.remove("current");
    item.classList.add("current");
    current = { id: item.id, place: items().indexOf(item) };
    if (takesFocus) {
      item.focus({ preventScroll: true });
      item.scrollIntoView({ block: "nearest" });
    }
  }

  // After a redraw: the same item if it is still there, and else the one that took its place.
  function restore() {
    const all = items();
    const same = all.find((item) => item.id === current.id) ?? all[Math.min(current.place, all.length - 1)];
    const item = same ?? document.querySelector('[data-item="start"]');
    choose(item, false);
    if (same && document.activeElement === document.body) item.focus({ preventScroll: true });
    const box = document.getElementById("use-shortcuts");
    if (box) box.checked = isOn();
  }

  function controlFor(key) {
    const controls = [...document.querySelectorAll("[data-key]")].filter((control) => control.dataset.key === key);
    const item = document.getElementById(current.id);
    return controls.find((control) => item?.contains(control)) ?? controls.find((control) => !control.closest("[data-item]"));
  }

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
    if (isTyping && event.key === "Escape") event.target.blur();
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !isOn()) return;
    if (event.key === "j" || event.key === "k") {
      choose(items()[Math.max(current.place + (event.key === "j" ? 1 : -1), 0)], true);
      return;
    }
    // On a sample, the first y or x is for the first sentence.
    if (current.place < 0 && "yx".includes(event.key)) choose(items()[0], true);
    const control = controlFor(event.key);
    // A held key must not decide on suggestions that nobody has read.
    if (!control || event.repeat) return;
    event.preventDefault();
    if (control.matches("input:not([type=radio]), textarea")) control.focus();
    else control.click();
    if ("advances" in control.dataset) choose(items()[current.place + 1], true);
  });

  // A second click before the page is redrawn would save the same step twice.
  document.addEventListener("submit", (event) => {
    if (event.target.method === "post" && event.target.classList.contains("htmx-request")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  for (const type of ["focusin", "pointerdown"]) {
    document.addEventListener(type, (event) => choose(event.target.closest("[data-item]"), false));
  }
  document.addEventListener("change", ({ target }) => {
    if (target.id === "use-shortcuts") localStorage.setItem("shortcuts", target.checked ? "on" : "off");
  });
  document.addEventListener("htmx:after:swap", restore);
  restore();
})();
