"""The rules: pure functions of a rulebook, frozen state and a source of dice."""
