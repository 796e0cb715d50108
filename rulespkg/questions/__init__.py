"""Questions, by name. Each module loads when first asked for, so a page pays only for its own."""

from importlib import import_module
from typing import Any

from rulespkg.questions.answer import Answer
from rulespkg.questions.question import Question
from rulespkg.refusal import Refusal, nearest, quoted
from rulespkg.rulebook import HouseRules, rulebook

__all__ = ["QUESTIONS", "Answer", "Question", "ask", "question_named"]

QUESTIONS = {
    "training": "training.Training",
    "first-meeting": "training.FirstMeeting",
    "piety": "piety.PietyActs",
    "intervention": "piety.Intervention",
    "piety-forecast": "piety.PietyForecast",
    "clerical-spell": "spell.ClericalSpell",
    "contest": "contest.Contest",
    "contest-matrix": "contest.ContestMatrix",
    "research": "ventures.Research",
    "carousing": "ventures.Carousing",
    "gifting": "ventures.Gifting",
    "sacrifice": "ventures.Sacrifice",
    "affliction": "affliction.Affliction",
    "recovery": "recovery.Recovery",
    "hate": "hate.Hate",
    "hate-reaction": "hate.HateReaction",
    "reputation": "reputation.Reputation",
    "insult": "reputation.Insulting",
    "schemes": "abilities.Schemes",
    "bonus": "abilities.Bonus",
    "fight": "fight.Fight",
    "how-many": "how_many.HowMany",
    "training-plan": "plan.TrainingPlan",
    "best-plan": "best_plan.BestPlan",
    "atonement": "atonement.Atonement",
}


def question_named(name: str) -> type[Question]:
    if name not in QUESTIONS:
        raise Refusal(f"There is no question {quoted(name)}. {nearest(str(name), QUESTIONS)}", "q")
    module, kind = QUESTIONS[name].rsplit(".", 1)
    found: type[Question] = getattr(import_module(f"{__name__}.{module}"), kind)
    return found


def ask(question: str, /, *, house_rules: HouseRules = None, **inputs: Any) -> Answer:
    """Answer a question. `house_rules` is a TOML file's path, or a dict of the same shape."""
    book = rulebook(house_rules)
    return question_named(question).read(inputs, book).answer(book)
