import { Idiomorph } from "../vendor/idiomorph-0.8.0.js";
import { askBeforeSubmitting } from "./confirm.js";
import { keepLive } from "./live.js";

// Today's summary costs more than the live game, so it follows a little behind.
const TODAY_DELAY_MS = 2000;

const live = document.getElementById("live");
const today = document.getElementById("today");
let refreshing = null;

async function refreshToday() {
  refreshing = null;
  const response = await fetch(today.dataset.source).catch(() => null);
  if (response?.ok) Idiomorph.morph(today, await response.text(), { morphStyle: "innerHTML" });
}

if (live) keepLive(live, () => (refreshing ??= setTimeout(refreshToday, TODAY_DELAY_MS)));

askBeforeSubmitting();

if (sessionStorage.getItem("atStation")) import("./at-station.js");
