// Bring one of the elements that `selector` finds to the top, under a lesson's question. Charts arrive
// late and change the page's height, so this follows them until the visitor takes over.
(selector, place) => {
  const follow = new ResizeObserver(() => {
    const target = [...document.querySelectorAll(selector)].at(place);
    if (!target) return;
    // Without a question, the room is for the menu's button.
    target.style.scrollMarginTop = `${(document.querySelector(".st-key-question")?.offsetHeight ?? 28) + 12}px`;
    target.scrollIntoView();
  });
  follow.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
  for (const action of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(action, () => follow.disconnect(), { once: true, capture: true, passive: true });
  }
}
