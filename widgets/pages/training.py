"""The training page."""

from widgets.question_page import QuestionPage


class TrainingPage(QuestionPage):
    name = "training"
    questions = ("training", "first-meeting")
