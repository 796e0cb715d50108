actions.copyLink = (button, view) =>
  copy(`${location.origin}${location.pathname}?${button.dataset.query}`, view);
