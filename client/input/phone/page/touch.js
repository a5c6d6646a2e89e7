// Follows every finger on the page, and calls changed when the buttons under them do.
export function followTouches(changed) {
  const fingers = new Map(); // the name of the button under each
  const held = () => [...new Set(fingers.values())].filter(Boolean);
  const buttonAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-button]");

  function update() {
    changed(); // first, since this is what the rider waits for
    const names = held();
    for (const button of document.querySelectorAll("[data-button]")) {
      button.classList.toggle("down", names.includes(button.dataset.button));
    }
  }

  function release() {
    fingers.clear();
    update();
  }

  addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, buttonAt(event)?.dataset.button);
    update();
  });
  // A thumb can roll from one of the bike's controls to the next. It keeps its button across a gap, and never slides onto Pause.
  addEventListener("pointermove", (event) => {
    const name = buttonAt(event)?.closest("#bike > *")?.dataset.button;
    if (name && fingers.has(event.pointerId) && fingers.get(event.pointerId) !== name) {
      fingers.set(event.pointerId, name);
      update();
    }
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      fingers.delete(event.pointerId);
      update();
    });
  }
  addEventListener("blur", release);
  document.addEventListener("visibilitychange", release);
  // Safari zooms and shows its magnifier whatever the style sheet says.
  for (const type of ["touchstart", "touchmove", "gesturestart", "contextmenu"]) {
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  return { held, release };
}
