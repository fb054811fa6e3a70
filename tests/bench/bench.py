#!/usr/bin/env python3
"""Measures ticktrace against its speed and memory targets; docs/performance.md has the method.

Usage: bench.py BUILD_DIR SOURCE_DIR. Exits with status 1 if a target is missed.
"""
from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence, Union

ROUNDS = 15
ARCHIVE_BYTES = 10**9
MEMORY_REPLAYS = 20_000
MAPPED_BYTES = 10**8
MANY_MAPS = 2000
PEER_MISSING = 77

Command = Sequence[Union[str, Path]]


@dataclass
class Bench:
    build: Path
    source: Path
    work: Path
    corpus: Path | None
    missed: int = 0

    @property
    def ticktrace(self) -> Path:
        return self.build / "ticktrace"

    def run(self, command: str, jobs: int, folder: Path) -> Command:
        zones = [self.source / "zones"] + ([self.corpus / "zones"] if self.corpus else [])
        options = [f"--zones={path}" for path in reversed(zones)]
        return [self.ticktrace, command, f"-j{jobs}", "--fail-on=unreadable,unverifiable", *options, folder]

    def simulate(self, laps: int) -> Path:
        path = self.work / f"laps-{laps}.replay"
        subprocess.run([self.build / "tests/support/make_example", "--laps", str(laps), path],
                       check=True, stdout=subprocess.DEVNULL)
        return path

    def report(self, what: str, value: float, most: float | None = None, least: float | None = None) -> None:
        target = ""
        if most is not None or least is not None:
            met = (most is None or value <= most) and (least is None or value >= least)
            self.missed += not met
            bound = f"at most {most:g}" if most is not None else f"at least {least:g}"
            target = f"{bound:14}{'met' if met else 'MISSED'}"
        print(f"  {what:52}{value:8.2f}   {target}".rstrip(), flush=True)


def seconds(command: Command) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def rounds(commands: dict[str, Command]) -> dict[str, list[float]]:
    """Each round runs every command once, so that all meet the same machine. One more warms up."""
    times = [{name: seconds(command) for name, command in commands.items()} for _ in range(ROUNDS + 1)]
    return {name: [each[name] for each in times[1:]] for name in commands}


def ratio(times: dict[str, list[float]], over: str, under: str) -> float:
    return statistics.median(a / b for a, b in zip(times[over], times[under]))


def replays_under(bench: Bench, most_bytes: int, laps: Sequence[int]) -> list[Path]:
    if not bench.corpus:
        return [bench.simulate(count) for count in laps]
    return [path for path in sorted((bench.corpus / "replays/bhoptimer").iterdir())
            if path.stat().st_size < most_bytes and path.read_bytes().startswith(b"9:")]


def fill(folder: Path, replays: Sequence[Path], copies: int) -> list[str]:
    """Real copies, since links would all be read from the processor's cache."""
    folder.mkdir()
    for copy in range(copies):
        for replay in replays:
            shutil.copyfile(replay, folder / f"{copy:05}-{replay.name}")
    return sorted(str(path) for path in folder.iterdir())


def measure_archive(bench: Bench) -> None:
    replays = replays_under(bench, 2_000_000, (0, 1, 2, 3, 10, 25))
    copies = round(ARCHIVE_BYTES / sum(path.stat().st_size for path in replays) / 10) * 10
    whole, tenth = bench.work / "archive", bench.work / "tenth"
    files = fill(whole, replays, copies)
    fill(tenth, replays, copies // 10)
    os.sync()
    times = rounds({
        "cat": ["cat", *files],
        "read": [bench.build / "tests/bench/read_loop", *files],
        "time": bench.run("time", 1, whole),
        "verify": bench.run("verify", 1, whole),
        "verify jsonl": [*bench.run("verify", 1, whole), "--format=jsonl"],
        "verify -j2": bench.run("verify", 2, whole),
        "tenth": bench.run("verify", 1, tenth),
    })
    size = sum(os.path.getsize(path) for path in files)
    print(f"{len(files)} {'real' if bench.corpus else 'simulated'} replays, {size / 1e9:.2f} GB; median seconds: "
          + ", ".join(f"{name} {statistics.median(each):.3f}" for name, each in times.items() if name != "tenth"))
    bench.report("time -j1 against cat", ratio(times, "time", "cat"), most=1.0)
    bench.report("verify -j1 against cat", ratio(times, "verify", "cat"), most=2.5)
    bench.report("verify -j1 --format jsonl against cat", ratio(times, "verify jsonl", "cat"))
    bench.report("time -j1 against a bare read loop", ratio(times, "time", "read"))
    bench.report("verify -j1 against a bare read loop", ratio(times, "verify", "read"))
    bench.report("verify -j1 against -j2", ratio(times, "verify", "verify -j2"), least=1.6)
    bench.report("verify on ten times the files", ratio(times, "verify", "tenth"), most=11)
    shutil.rmtree(whole)
    shutil.rmtree(tenth)


def measure_long_runs(bench: Bench) -> None:
    short, long = bench.simulate(5), bench.simulate(66)
    for replay in (short, long):
        fill(bench.work / replay.stem, [replay], 100)
    times = rounds({replay.stem: bench.run("verify", 1, bench.work / replay.stem) for replay in (short, long)})
    longer = long.stat().st_size / short.stat().st_size
    bench.report(f"verify on runs {longer:.1f} times as long", ratio(times, long.stem, short.stem), most=11)


def report_peak(bench: Bench, what: str, command: Command) -> None:
    gnu_time = shutil.which("time")
    if not gnu_time:
        print(f"  {what}: skipped, since GNU time is not installed")
        return
    report = bench.work / "memory"
    seconds([gnu_time, "-f", "%M", "-o", report, *command])
    bench.report(what, int(report.read_text()) / 1024, most=64)


def measure_memory(bench: Bench) -> None:
    folder = bench.work / "many"
    originals = fill(folder, replays_under(bench, 4 << 20, (0, 1, 3, 10, 25, 75)), 1)
    for index in range(len(originals), MEMORY_REPLAYS):
        os.link(originals[index % len(originals)], folder / f"{index:05}.replay")
    report_peak(bench, "peak MiB of verify -j2 on 20,000 replays", bench.run("verify", 2, folder))


def make_map(bench: Bench, path: Path, tiles: int, hills: int) -> Path:
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        subprocess.run([bench.build / "tests/support/make_map", str(tiles), str(hills)], check=True, stdout=file)
    return path


def measure_maps(bench: Bench) -> None:
    """Real runs in their real maps if the corpus is there, and the example in a map of our own."""
    small = make_map(bench, bench.work / "small/bhop_example.bsp", 64, 100)
    large = make_map(bench, bench.work / "large/bhop_example.bsp", 202, 1000)
    example = bench.simulate(3)
    real_maps = bench.corpus.parent / "cases/real/maps" if bench.corpus else None
    replays = sorted((bench.corpus / "replays/bhoptimer").glob("bhop_bfur*")) if bench.corpus else [example]
    archive, examples = bench.work / "mapped", bench.work / "examples"
    files = fill(archive, replays, MAPPED_BYTES // sum(path.stat().st_size for path in replays))
    fill(examples, [example], 20)
    times = rounds({
        "cat": ["cat", *files],
        "verify": [*bench.run("verify", 1, archive), f"--maps={real_maps or small}"],
        "small": [*bench.run("verify", 1, examples), f"--maps={small}"],
        "large": [*bench.run("verify", 1, examples), f"--maps={large}"],
    })
    bench.report("verify -j1 with the map against cat", ratio(times, "verify", "cat"), most=100)
    bench.report("verify with ten times the map", ratio(times, "large", "small"), most=11)
    report_peak(bench, "peak MiB with 41,000 brushes and 512,000 triangles",
                [*bench.run("verify", 2, examples), f"--maps={large}"])

    # The example's name has 12 letters, as each of these has, so the header keeps its length.
    maps, runs = bench.work / "maps", bench.work / "runs"
    maps.mkdir()
    runs.mkdir()
    short = bench.simulate(0).read_bytes()
    for index in range(MANY_MAPS):
        name = f"bhop_{index:07}"
        os.link(small, maps / f"{name}.bsp")
        (runs / f"{name}.replay").write_bytes(short.replace(b"bhop_example", name.encode(), 1))
    report_peak(bench, "peak MiB of verify -j2 on 2,000 maps",
                [bench.ticktrace, "verify", "-j2", "--fail-on=unreadable,review", f"--maps={maps}", runs])


def measure_dump(bench: Bench, corpus: Path) -> None:
    dump = corpus / "foreign-zones/bhoptimer-mapzones.sql"
    replay = corpus / "replays/bhoptimer/bhop_horoshechnenko.replay"
    times = rounds({"load": [bench.ticktrace, "time", "--zones", dump, replay], "gzip": ["gzip", "-c", dump]})
    bench.report("loading the 11,000-row dump against gzip -c", ratio(times, "load", "gzip"), most=1.0)


def measure_demo(bench: Bench, corpus: Path) -> None:
    demo = corpus / "demos/tf2-jump-sourcetv.dem"
    ours: Command = [bench.ticktrace, "info", demo]
    peer: Command = ["node", bench.source / "tests/bench/demo_peer.js", demo]
    if not shutil.which("node") or subprocess.run(peer, capture_output=True, check=False).returncode == PEER_MISSING:
        print(f"  the demo takes {1000 * min(rounds({'': ours})['']):.1f} ms; "
              "no comparison, since @demostf/demo.js is not in NODE_PATH")
        return
    ratios = [float(subprocess.run(peer, capture_output=True, check=True).stdout) / seconds(ours)
              for _ in range(ROUNDS)]
    bench.report("@demostf/demo.js against info, on the TF2 demo", statistics.median(ratios), least=20)


def main(build: Path, source: Path) -> int:
    corpus = Path(os.environ.get("TICKTRACE_CORPUS") or source / "../shared/corpus").resolve()
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as work:
        bench = Bench(build, source, Path(work), corpus if corpus.is_dir() else None)
        measure_archive(bench)
        measure_long_runs(bench)
        measure_memory(bench)
        measure_maps(bench)
        if bench.corpus:
            measure_dump(bench, bench.corpus)
            measure_demo(bench, bench.corpus)
        else:
            print("  the dump and the demo: skipped, since TICKTRACE_CORPUS is not set")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
