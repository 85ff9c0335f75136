"""One run on a random mixture of habits and faults, judged by the table's own log."""

from exabot.errors import StuckError
from exabot_solver.solitaire.rules import shuffled_deals
from tests.support.faulty_game import FaultyDesktop, Run
from tests.support.faulty_table import FaultyTable
from tests.support.habits import mixture

GAMES = 2
FAULTS = ("not_won", "miscounted", "harmful_click", "abandoned", "early_new_game", "unplanned")


def play_mixture(seed):
    """What happened, in counts, and why the run ended early if it did."""
    table = FaultyTable(shuffled_deals(seed), mixture(seed), seed)
    run, error = Run(FaultyDesktop(table, seed=seed), GAMES), None
    try:
        run.play()
    except StuckError as stuck:
        error = str(stuck)
    planned = {step.move for step in run.steps}
    counts = {
        "wins": table.wins,
        "moves": table.log["move"],
        "retries": run.tally.retries,
        "lost_deals": table.log["lost_deal"],
        "unplanned": sum(move not in planned for move in table.played),
        "not_won": GAMES - table.wins,
        "miscounted": int(run.tally.wins != table.wins),
    }
    return {name: table.log[name] for name in FAULTS} | counts, error
