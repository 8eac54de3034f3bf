// Previews without leaving the page, so that the chosen file is still here for the next answer.

const form = document.getElementById("list");
const preview = document.getElementById("preview");
const { file, names } = form.elements;
let request = new AbortController();

function say(text, kind = "problem") {
  const message = Object.assign(document.createElement("p"), { textContent: text, role: "alert" });
  message.className = `message ${kind}`;
  preview.replaceChildren(message);
}

async function show(fields) {
  request = new AbortController();
  say("Reading the list…", "");
  const asking = { method: "POST", body: fields, headers: { Accept: "text/html" } };
  const response = await fetch(form.action, { ...asking, signal: request.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const result = page.getElementById("preview");
  if (result) preview.replaceChildren(...result.childNodes);
  else if (response.redirected) say("You have been signed out. Reload the page to sign in.");
  else say(page.querySelector("main p")?.textContent ?? "The station refused the list.");
  preview.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  request.abort();
  const limit = Number(form.dataset.maxBytes);
  if (file.files[0]?.size > limit) return say(`The file is over the limit of ${limit / 2 ** 20} MB.`);
  show(new FormData(form, event.submitter)).catch((error) => {
    if (error.name === "AbortError") return;
    say("The list could not be sent. Check the network, or choose the file again if it has changed.");
  });
});

// A preview is of one list for one class, and the list comes from one place.
form.addEventListener("input", ({ target }) => {
  request.abort();
  preview.replaceChildren();
  if (target === names) file.value = "";
  if (target === file && file.files.length) names.value = "";
});
