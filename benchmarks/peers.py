"""Time `algos` beside the peers: python -m benchmarks.peers [--sweep] [WORD]."""

import argparse
from itertools import chain

from threadpoolctl import threadpool_limits

from algos.fast.pool import THREADS
from benchmarks import cluster_races, neighbor_races, palette_races
from benchmarks.race import run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="run only the jobs whose name holds this")
    parser.add_argument("--sweep", action="store_true", help="other sizes, shapes of data and values of p")
    options = parser.parse_args()
    sides = (neighbor_races, cluster_races, palette_races)
    print(f"{THREADS} threads each\n")
    print("| job | ours, ms | fastest peer | peer, ms | ratio | target | remark |\n" + "|---" * 7 + "|")
    with threadpool_limits(THREADS):
        for race in chain.from_iterable(side.sweep() if options.sweep else side.targets() for side in sides):
            if options.word in race.name:
                print(run(race), flush=True)


if __name__ == "__main__":
    main()
