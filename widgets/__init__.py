"""The pages. A notebook shows one with `show("training")`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.live import Live

__all__ = ["show"]


def show(name: str) -> "Live":
    """A page as a widget, for Voila or JupyterLab."""
    # The server imports this package too, and needs none of these.
    from widgets.live import Live
    from widgets.pages import page_named
    from widgets.visit import Visit

    return Live(page_named(name)(Visit.from_environment()))
