"""Plays each variant of the faulty game through `certify --game`. Lists the faults that escaped and
the healthy games that were accused, and fails if there are any. Other flags go to `certify`."""

import argparse
import subprocess
import sys
from pathlib import Path

POLICIES = [Path(__file__).with_name(name) for name in ("guard.yaml", "sentry.yaml")]


def variants(game):
    listing = subprocess.run([game], capture_output=True, text=True, check=True).stdout
    return [line.split(":")[0] for line in listing.splitlines()]


def is_refused(sightline, game, variant, policy, flags):
    run = subprocess.run([sightline, "certify", policy, *flags, "--game",
                          f"'{game}' {variant} {{job}} {{trace}}"],
                         capture_output=True, text=True, check=False)
    # A game that crashes was not caught by what it perceived.
    if run.returncode not in (0, 1):
        sys.exit(f"{variant} broke on {policy}:\n{run.stdout}{run.stderr}")
    return run.returncode == 1


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--only", nargs="+", default=[""], help="how the variants' names start")
    parser.add_argument("--policy", nargs="+", default=POLICIES)
    parser.add_argument("--fps", default="30")
    parser.add_argument("--tolerance", default="0")
    arguments, flags = parser.parse_known_args()
    flags += ["--fps", arguments.fps, "--tolerance", arguments.tolerance]
    sightline = arguments.build / "sightline"
    game = (arguments.build / "tests/faulty_games/faulty_game").resolve()

    names = [name for name in variants(game) if name.startswith(tuple(arguments.only))
             and (name != "healthy-frames" or arguments.tolerance != "0")]
    if not names:
        sys.exit("no variant has such a name")
    faults = [name for name in names if not name.startswith("healthy")]
    # Were the exact game refused too, no refusal would mean anything.
    refused = set()
    for name in dict.fromkeys(["healthy", *names]):
        policy = next((policy for policy in arguments.policy
                       if is_refused(sightline, game, name, policy, flags)), None)
        print(f"{name}: {f'refused with {Path(policy).name}' if policy else 'certified'}",
              flush=True)
        if policy:
            refused.add(name)
    escaped = [name for name in faults if name not in refused]
    accused = sorted(refused.difference(faults))
    print(f"\ncaught {len(faults) - len(escaped)} of {len(faults)}")
    print("escaped:", ", ".join(escaped) or "none")
    print("false alarms:", ", ".join(accused) or "none")
    sys.exit(1 if escaped or accused else 0)


if __name__ == "__main__":
    main()
