"""Ways for an answer to leave its page."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from rulespkg.publish.address import write_query
from rulespkg.publish.scenario import Scenario

if TYPE_CHECKING:
    from widgets.question_page import QuestionPage


class Share:
    def __init__(self, page: "QuestionPage") -> None:
        self._page = page

    def widened(self, scenario: Scenario) -> Scenario:
        """The scenario, with any inputs that the reader has chosen to vary."""
        return scenario

    def parameters(self) -> dict[str, object]:
        """What the page's address keeps of this part."""
        return {}

    def buttons(self) -> Node:
        query = write_query(self._page.scenario().parameters())
        return h.button(".btn", type="button", data_do="copyLink", data_query=query)["Copy link"]

    def panel(self) -> Node:
        """What the buttons open, beneath them."""
        return None
