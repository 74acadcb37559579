/* Stepping and playing only move the slider; htmx fetches the step that it points at. */
(() => {
  const STEP_MS = 1800;
  const slider = document.getElementById("position");
  const play = document.getElementById("play");
  const onTv = document.getElementById("on-tv");
  let timer = null;

  function moveTo(position) {
    slider.value = position;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(() => moveTo(slider.valueAsNumber + 1), STEP_MS) : null;
    play.textContent = playing ? "Pause" : "Play";
  }

  slider.addEventListener("input", () => {
    document.getElementById("counter").textContent = `${slider.value} of ${slider.max}`;
    if (slider.value === slider.max) setPlaying(false);
    if (onTv?.checked) onTv.dispatchEvent(new Event("moved"));
  });
  play.addEventListener("click", () => {
    if (!timer && slider.value === slider.max) moveTo(1);
    setPlaying(!timer);
  });
  for (const button of document.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => moveTo(slider.valueAsNumber + Number(button.dataset.by)));
  }

  // Leaving the replay gives the TV back to the game.
  addEventListener("pagehide", () => {
    if (!onTv?.checked) return;
    const headers = JSON.parse(document.body.getAttribute("hx-headers:inherited"));
    fetch(onTv.getAttribute("hx-post"), { method: "POST", headers, keepalive: true });
    onTv.checked = false;
  });
})();
