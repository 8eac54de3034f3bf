// Keeps the camera's picture and advice fresh while the page is in view.

const PICTURE_MS = 200;
const ADVICE_MS = 1500;

/** Fetch an element's `data-source` again and again, with a pause between. */
async function keepFresh(element, pause, show) {
  if (!document.hidden) {
    try {
      const response = await fetch(element.dataset.source);
      if (response.status === 403) return location.reload();
      await show(response.status === 200 ? response : null);
    } catch {
      await show(null);
    }
  }
  setTimeout(keepFresh, pause, element, pause, show);
}

const picture = document.querySelector(".live-picture");
keepFresh(picture, PICTURE_MS, async (response) => {
  picture.classList.toggle("stale", !response);
  if (!response) return;
  const previous = picture.src;
  picture.src = URL.createObjectURL(await response.blob());
  await picture.decode();
  picture.hidden = false;
  URL.revokeObjectURL(previous);
});

const advice = document.getElementById("advice");
if (advice) {
  keepFresh(advice, ADVICE_MS, async (response) => {
    if (response) advice.innerHTML = await response.text();
    else advice.textContent = "The station cannot be reached. Trying again…";
  });
}
