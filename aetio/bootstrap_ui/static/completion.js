// The symptom box: a combobox that completes the name after the last comma.
"use strict";

(() => {
  const isBox = (element) => element.matches("[data-completions]");
  const list = () => document.getElementById("completions");
  const lastName = (box) => box.value.split(",").at(-1);

  function show(box, names) {
    list().replaceChildren(...names.map((name, place) =>
      Object.assign(document.createElement("li"), { id: `completion-${place}`, role: "option", textContent: name })));
    list().hidden = !names.length;
    box.ariaExpanded = String(names.length > 0);
    box.removeAttribute("aria-activedescendant");
  }

  function take(box, option) {
    const before = box.value.slice(0, box.value.length - lastName(box).length);
    box.value = (before && `${before} `) + option.textContent;
    show(box, []);
    box.form.requestSubmit();
  }

  document.addEventListener("input", async ({ target: box }) => {
    if (!isBox(box)) return;
    const typed = lastName(box);
    const response = await fetch(`${box.dataset.completions}?q=${encodeURIComponent(typed)}`).catch(() => null);
    const names = response?.ok ? await response.json() : [];
    // Answers may arrive out of order.
    if (typed === lastName(box) && document.activeElement === box) show(box, names);
  });

  document.addEventListener("keydown", (event) => {
    const box = event.target;
    if (!isBox(box) || list().hidden) return;
    const options = [...list().children];
    const at = options.findIndex((option) => option.ariaSelected === "true");
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = options.at(event.key === "ArrowDown" ? (at + 1) % options.length : Math.max(at, 0) - 1);
      for (const option of options) option.ariaSelected = String(option === next);
      box.setAttribute("aria-activedescendant", next.id);
    } else if (event.key === "Enter" && at >= 0) take(box, options[at]);
    else if (event.key === "Escape") show(box, []);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  document.addEventListener("mousedown", (event) => {
    if (!event.target.matches("#completions li")) return;
    event.preventDefault();
    take(document.getElementById("symptom"), event.target);
  });
  document.addEventListener("focusout", ({ target }) => isBox(target) && show(target, []));
})();
