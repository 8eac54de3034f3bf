/** Ask a button's `data-confirm` in the page. The browser's own box cannot be answered by the panel. */
export function askBeforeSubmitting() {
  const dialog = document.getElementById("confirm");
  let asking = null;
  let agreed = null;

  document.addEventListener("submit", (event) => {
    const { submitter, target: form } = event;
    if (!submitter?.dataset.confirm || submitter === agreed) return;
    event.preventDefault();
    // A live page may redraw the button meanwhile, to act on a later move or another game.
    asking = { form, button: submitter.cloneNode() };
    document.getElementById("confirm-question").textContent = submitter.dataset.confirm;
    dialog.returnValue = "";
    dialog.showModal();
  });

  dialog.addEventListener("close", () => {
    if (!dialog.returnValue) return;
    agreed = Object.assign(asking.button, { hidden: true, id: "" });
    asking.form.append(agreed);
    asking.form.requestSubmit(agreed);
  });
}
