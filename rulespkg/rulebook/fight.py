"""The shape of the tables for a fight."""

from rulespkg.rulebook.parts import Section


class Fight(Section):
    pass
