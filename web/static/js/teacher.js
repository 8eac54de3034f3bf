import { keepLive } from "./live.js";

const live = document.getElementById("live");
if (live) keepLive(live);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
