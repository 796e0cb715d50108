"""Ability schemes side by side: the same book and the same character, counted another way."""

from functools import lru_cache

from rulespkg.rulebook import Rulebook
from rulespkg.rulebook.house import from_tree, tree_of
from rulespkg.rules import scores
from rulespkg.rules.character import Character
from rulespkg.words import signed

SCHEMES = {
    "standard": "Standard six",
    "none": "No scores",
    "modifiers": "Modifiers only",
    "renamed": "Renamed",
    "more": "More scores",
    "fewer": "Fewer scores",
}


@lru_cache(maxsize=24)
def under(book: Rulebook, scheme: str) -> Rulebook:
    tree = tree_of(book)
    tree["abilities"]["scheme"]["use"] = scheme
    return from_tree(tree)


def sheet(book: Rulebook, character: Character) -> list[tuple[str, str]]:
    """The scores as they stand today, by name, as this book's scheme writes them."""

    def written(key: str) -> str:
        score, modifier = scores.score(book, character, key), scores.modifier(book, character, key)
        if book.abilities.scheme.use == "modifiers":
            return signed(modifier)
        return f"{score} ({signed(modifier)})" if modifier else str(score)

    return [(name, written(key)) for key, name in book.abilities.names().items()]
