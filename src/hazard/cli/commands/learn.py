"""`hazard learn`: the first lesson."""

from hazard.cli.commands.options import RulesOption, SetOption, chosen_rules


def command(rules: RulesOption = None, settings: SetOption = None) -> None:
    """Learn the game in two minutes, with set dice."""
    from hazard.cli.terminal import path

    path.lesson(chosen_rules(rules, settings))
