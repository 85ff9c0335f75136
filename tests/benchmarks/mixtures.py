"""Play random mixtures of habits and faults in memory, two games each. Any fault is printed.

python -m tests.benchmarks.mixtures [--games N] [--first SEED]
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.habits import mixture
from tests.support.mixtures import FAULTS, GAMES, play_mixture


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    options, total = parser.parse_args(), Counter()
    seeds = range(options.first, options.first + options.games // GAMES)
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, (counts, error) in zip(seeds, pool.map(play_mixture, seeds), strict=True):
            total.update(counts)
            if faults := {name: counts[name] for name in FAULTS if counts[name]}:
                print(f"seed {seed}: {faults} {error or ''} ({mixture(seed)})", flush=True)
    print(dict(total))
    return any(total[name] for name in FAULTS)


if __name__ == "__main__":
    sys.exit(main())
