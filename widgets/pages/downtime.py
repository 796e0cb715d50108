"""The downtime page: the party's turn, and the odds of the kit's four activities."""

import htpy as h
from htpy import Node

from rulespkg.campaign import plans
from rulespkg.campaign.state import Deed
from rulespkg.rules.character import Character
from widgets.controls import banner
from widgets.log_view import LogView
from widgets.pages.downtime_orders import Orders, Trainers
from widgets.pages.downtime_week import Week
from widgets.pages.party_campaigns import welcome
from widgets.question_page import QuestionPage
from widgets.visit import Visit


class DowntimePage(QuestionPage):
    name = "downtime"
    views = {"turn": "The party's turn"}  # noqa: RUF012 - declared a ClassVar in QuestionPage
    questions = ("research", "carousing", "gifting", "sacrifice")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._orders, self._trainers, self._week = Orders(self), Trainers(self), Week(self)
        self._log = LogView(self.roller, most=4)
        if visit.shared and self.tab in self.views:
            self.tab = self.questions[0]

    def deed(self, character: Character) -> Deed | None:
        return plans.pursue_as_asked(character.id, dict(self.form.question, activity=self.tab))

    def view(self) -> Node:
        ledger = self.desk.ledger
        if not self.desk.shelf:
            return banner("The party's turn stays with the GM. The other tabs give the odds.")
        if self.desk.link_rules:
            return banner("The party's turn follows the campaign's rules. Use your own to see it.")
        if not (ledger and ledger.campaign.active):
            return welcome(self)
        return h.div(".columns")[
            h.div[self._orders.render(ledger.campaign), self._trainers.render(ledger.campaign)],
            h.div[self._week.render(ledger), self._log.render(ledger)],
        ]
