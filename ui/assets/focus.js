// A popover's body is at the very end of the page, so the keyboard is taken to its button that copies.
(function focus(tries) {
  const button = document.querySelector("[data-testid=stPopoverBody] [data-testid=stCode] button");
  button?.focus();
  if (tries && document.activeElement !== button) setTimeout(focus, 50, tries - 1);
})(100);
