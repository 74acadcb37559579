/* What is done once counts once, and what is done again counts again: double clicks, and Back. */
(() => {
  const DOUBLE_TAP_MS = 300;
  const LONGEST_WAIT_MS = 5000;
  let sent = null; // the plain form that was last sent, and when
  let byMouse = false;

  // The click cannot tell: some iPhones say that every one came from a mouse.
  document.addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);

  // What a click brings appears under the pointer, even on another page, and a second click would press it.
  document.addEventListener(
    "click",
    (event) => {
      const control = event.target.closest("button:not([data-repeats]), a[href]");
      if (!control) return;
      const lookOnly = control.matches("[data-look-only] button");
      if (event.detail > 1 || lookOnly || control.getAttribute("aria-disabled") === "true") {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.detail && !byMouse) {
        document.body.classList.add("just-tapped");
        setTimeout(() => document.body.classList.remove("just-tapped"), DOUBLE_TAP_MS);
      }
    },
    true,
  );

  // A second press while the next page is still on its way. htmx has taken its own forms by now.
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (sent?.form === event.target && Date.now() - sent.at < LONGEST_WAIT_MS) event.preventDefault();
    else sent = { form: event.target, at: Date.now() };
    event.target.classList.add("sent");
  });

  // The server counts a form's `once` key once, so a new submission needs a new key.
  function renewKeys(within) {
    sent?.form.classList.remove("sent");
    sent = null;
    for (const field of within.querySelectorAll("input[name=once]")) {
      field.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
    }
  }

  // Back to a page that a form brought, such as a preview, would be the browser's error page.
  // With its entry replaced, it is the empty form, and the entry gives back the text that was sent.
  const boxes = Array.from(document.querySelectorAll("textarea[data-keeps-text]"));
  function keepText() {
    history.replaceState(Object.fromEntries(boxes.map((box) => [box.id, box.value])), "");
  }
  for (const box of boxes) {
    box.value ||= history.state?.[box.id] ?? "";
    box.form.addEventListener("submit", keepText);
  }
  keepText();

  // Back may show the page as it was left, or load it from the cache. Either way it has its old keys.
  addEventListener("pageshow", () => renewKeys(document));
  document.addEventListener("input", ({ target }) => {
    if (sent && sent.form === target.form) renewKeys(sent.form);
  });
})();
