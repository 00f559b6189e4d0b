// Bring the tabs to the top, under a lesson's question. Charts arrive late and change the page's height,
// so this follows them until the visitor takes over.
(() => {
  const follow = new ResizeObserver(() => {
    const tabs = document.querySelector("[role=tablist]");
    if (!tabs) return;
    tabs.style.scrollMarginTop = `${(document.querySelector(".st-key-question")?.offsetHeight ?? 0) + 12}px`;
    tabs.scrollIntoView();
  });
  follow.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
  for (const action of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(action, () => follow.disconnect(), { once: true, capture: true, passive: true });
  }
})();
