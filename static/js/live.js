/* The one stream client, for every live page. The TV runs it too, so it keeps to Chromium 68. */
(function () {
  "use strict";
  var SILENCE_MS = 2200; // the server speaks every second
  var RETRY_MS = 400;
  var version = document.getElementById("version");
  var badge = document.getElementById("connection");
  var source, watchdog, resynced;
  if (!version.dataset.feed) return;

  function show(state) {
    if (badge.dataset.state !== state) badge.dataset.state = state;
  }

  function expectNews(within) {
    clearTimeout(watchdog);
    watchdog = setTimeout(function () {
      show("reconnecting");
      connect();
    }, within);
  }

  function reload() {
    // Not from under somebody's typing.
    var sheet = document.querySelector("dialog[open]");
    if (sheet) sheet.addEventListener("close", reload);
    else location.reload();
  }

  function on(name, handle) {
    source.addEventListener(name, function (event) {
      expectNews(SILENCE_MS);
      handle(event);
    });
  }

  function connect() {
    if (source) source.close();
    source = new EventSource(version.dataset.feed);
    resynced = false;
    expectNews(SILENCE_MS);
    on("ping", function () {});
    on("hello", function (event) {
      if (event.data !== version.dataset.release) reload();
    });
    on("parts", function (event) {
      // A reply may have overtaken the stream. After a reconnection, though, the stream is always right.
      if (!resynced || Number(event.lastEventId) > Number(version.value)) {
        version.value = event.lastEventId;
        document.dispatchEvent(new CustomEvent("live:parts", { detail: event.data }));
      }
      resynced = true;
      show("live");
    });
    source.addEventListener("bye", function () {
      stop();
      show("reconnecting");
      reload();
    });
    source.onerror = function () {
      source.close();
      show("reconnecting");
      expectNews(RETRY_MS);
    };
  }

  function stop() {
    clearTimeout(watchdog);
    source.close();
  }

  document.addEventListener("visibilitychange", function () {
    if (!document.hidden) connect();
  });
  window.addEventListener("online", connect);
  window.addEventListener("pagehide", stop);
  window.addEventListener("pageshow", function (event) {
    if (event.persisted) connect();
  });
  connect();
})();
