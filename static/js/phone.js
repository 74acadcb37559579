/* "You're up" in the title and by vibration, and going to a seat once the GM hands it over. */
(() => {
  const title = document.title;
  const seatsHeld = document.getElementById("choice")?.dataset.held;
  let shown = "";

  function follow() {
    const choice = document.getElementById("choice")?.dataset;
    if (choice && Number(choice.held) > Number(seatsHeld)) location.assign(choice.seat);
    const up = document.getElementById("dock")?.dataset.up ?? "";
    if (up === shown) return;
    if (up && !shown && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
    document.title = up ? `You’re up! · ${title}` : title;
    // For a keyboard: the button that had the focus has just gone.
    if (document.activeElement === document.body || document.activeElement.disabled) {
      document.querySelector("#dock .primary")?.focus({ preventScroll: true });
    }
    shown = up;
  }

  document.addEventListener("htmx:after:swap", follow);
  follow();
})();
