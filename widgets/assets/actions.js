// What the browser does on its own. `data-do="name"` on a button calls actions.name(button, view);
// an errand from Python calls errands[errand.do](errand, bytes, view).
const actions = {};
const errands = {};

function save(name, blob) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function copy(text, view) {
  try {
    await navigator.clipboard.writeText(text);
    view.flash("Copied.");
  } catch {
    // There is no clipboard on plain HTTP away from localhost.
    view.offer(text);
  }
}

actions.copy = (button, view) => copy(button.dataset.text, view);
actions.print = () => window.print();
actions.reload = () => location.reload();
errands.download = (errand, bytes) => save(errand.name, new Blob([bytes]));
errands.accepted = (errand, _, view) =>
  view.root.querySelector(`form[data-submit="${errand.key}"]:not(.keeps)`)?.reset();
