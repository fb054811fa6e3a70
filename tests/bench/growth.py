"""Usage: growth.py TICKTRACE WORK_DIR [CASE...]

Measures how processor time and peak memory grow when each kind of input grows tenfold. Growth in
proportion gives a ratio near 10, and quadratic growth one near 100.
"""

import json
import math
import os
import resource
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

SUSPECT_RATIO = 25
# Below this, the clock's grain and the program's start outweigh the work.
LEAST_SECONDS = 0.004
REPEATS = 3

EXAMPLE_ZONES = Path(__file__).resolve().parents[2] / "zones/bhop_example.yaml"
START = "  - {type: start, box: [[-512, -256, 0], [0, 256, 128]]}"
VERIFY = ["verify", "-z", "zones.yaml", "-f", "jsonl", "run.csv"]


def write(name: str, *parts: Iterable[str]) -> None:
    with open(name, "w", encoding="utf-8") as file:
        for part in parts:
            file.writelines(line + "\n" for line in part)


def zone(keys: str, x: float, y: float = -256, width: float = 8) -> str:
    return f"  - {{{keys}, box: [[{x}, {y}, 0], [{x + width}, {y + 512}, 128]]}}"


def write_course(length: float, more: Iterable[str] = (), keys: Iterable[str] = ()) -> None:
    write("zones.yaml", ["map: m"], keys, ["zones:", START, zone("type: end", length, width=200)], more)


def write_run(rows: Iterable[str], keys: Iterable[str] = (), name: str = "run.csv") -> None:
    write(name, ["# ticktrace frames 1", "# map: m", "# tickrate: 100"], keys, ["x,y,z,flags,event"], rows)


def straight(length: float, step: float = 2.5, events: bool = False) -> Iterator[str]:
    """Along the x axis, from within the start zone to within an end zone at `length`."""
    finish = math.ceil((length + 8) / step)
    for i in range(finish + 3):
        event = {1: "start", finish: "finish"}.get(i, "") if events else ""
        yield f"{-24 + step * i},0,0,1,{event}"


def long_run(n: int) -> list[str]:
    write_course(n * 2.5)
    write_run(straight(n * 2.5), [f"# claimed_time: {n / 100}"])
    return VERIFY


def zones_beside_the_route(n: int) -> list[str]:
    write_course(n * 50, (zone("type: stop", 50 * i, y=600) for i in range(n)))
    write_run(straight(n * 50))
    return VERIFY


def stages(n: int) -> list[str]:
    write_course(n * 50 + 50, (zone(f"type: stage, number: {i + 1}", 50 * i) for i in range(1, n)))
    write_run(straight(n * 50 + 50))
    return VERIFY


def pieces_of_one_zone(n: int) -> list[str]:
    write_course(n * 50, (zone("type: end", 50 * i, y=600) for i in range(n)))
    write_run(straight(n * 50))
    return VERIFY


def skipped_checkpoints(n: int) -> list[str]:
    keys = "type: checkpoint, required: true, number: "
    write_course(n * 50, (zone(f"{keys}{i + 1}", 50 * i, y=600) for i in range(n)))
    write_run(straight(n * 50))
    return VERIFY


def teleporting(n: int) -> None:
    write_run(f"{-24 + 2.5 * i + 300 * (i // 20)},0,0,1," for i in range(20 * n + 20))


def teleports(n: int) -> list[str]:
    write_course(350 * n)
    teleporting(n)
    return VERIFY


def destinations(n: int) -> list[str]:
    places = (zone("type: destination", 350 * i - 28) for i in range(1, n + 1))
    write_course(350 * n, places, ["teleports: listed"])
    teleporting(n)
    return VERIFY


def cuts(n: int) -> list[str]:
    """Jumps of 70 ticks, each with five frames removed in flight."""
    ticks = [t for t in range(70) if not 20 <= t < 25]
    write_course(175 * n - 100)
    write_run(
        f"{-24 + 2.5 * (70 * k + t)},0,{2.8 * t - 0.04 * t * t:.4f},{int(t == 0)},"
        for k in range(n)
        for t in ticks
    )
    return VERIFY


def cuts_as_text(n: int) -> list[str]:
    cuts(n)
    return ["verify", "-z", "zones.yaml", "-f", "text", "run.csv"]


def cuts_as_html(n: int) -> list[str]:
    cuts(n)
    return ["verify", "-z", "zones.yaml", "-f", "html", "run.csv"]


def write_map(tiles: int, hills: int, entities: Iterable[str] = ()) -> None:
    """A floor 16,000 units wide of tiles by tiles brushes, which is model 0, with hills under it."""
    data = bytearray(subprocess.check_output(["make_map", str(tiles), str(hills)]))
    text = "".join(["{classname worldspawn} {classname info_player_start}", *entities]).encode()
    struct.pack_into("<II", data, 8, len(data), len(text))
    Path("bhop_example.bsp").write_bytes(data + text)


def example_in_the_map(laps: int) -> list[str]:
    subprocess.check_call(["make_example", f"--laps={laps}", "run.replay"])
    return ["verify", "--maps", ".", "-z", str(EXAMPLE_ZONES), "-f", "jsonl", "run.replay"]


def brushes_and_terrain(n: int) -> list[str]:
    write_map(math.isqrt(n), n // 40)
    return example_in_the_map(0)


def map_entities(n: int) -> list[str]:
    """Teleports that share one model, below the floor, each with its own destination."""
    keys = "classname trigger_teleport model *0"
    write_map(1, 0, (f'{{{keys} targetname t{i} target t{i + 1} origin "0 0 {-99 - i}"}}' for i in range(n)))
    return example_in_the_map(0)


def laps_in_a_map(n: int) -> list[str]:
    write_map(64, 100)
    return example_in_the_map(n)


def cuts_in_a_map(n: int) -> list[str]:
    floors = (f'{{classname func_wall model *0 origin "{x} 0 0"}}' for x in range(0, 175 * n, 16000))
    write_map(1, 0, floors)
    Path("bhop_example.bsp").rename("m.bsp")
    return [*cuts(n), "--maps", "."]


def short_runs(n: int) -> list[str]:
    write_course(100)
    write_run(row for _ in range(n) for row in straight(100, 10))
    return VERIFY


def claims(n: int) -> list[str]:
    write_course(100)
    times = (f"# run {i + 1} claimed_time: 0.07" for i in range(n))
    write_run((row for _ in range(n) for row in straight(100, 10, events=True)), times)
    return VERIFY


def claims_audited(n: int) -> list[str]:
    return ["audit", *claims(n)[1:]]


def claims_ranked(n: int) -> list[str]:
    return ["rank", "--by", "exact", "--new-zones", "zones.yaml", *claims(n)[1:]]


def claims_exported(n: int) -> list[str]:
    return ["export", claims(n)[-1]]


def claims_without_runs(n: int) -> list[str]:
    claims(n)
    write_course(5000)
    return VERIFY


def finishes_without_starts(n: int) -> list[str]:
    write_course(10**6)
    write_run(f"{2.5 * i},0,{i % 2},0,{'finish' * (i % 20 == 19)}" for i in range(20 * n))
    return VERIFY


def claims_without_frames(n: int) -> list[str]:
    write_course(100)
    times = (f"# run {i + 1} claimed_time: {0.07 + i / 100:.2f}" for i in range(n))
    write_run((row for _ in range(n) for row in straight(100, 10)), times)
    return VERIFY


def tracks(n: int) -> list[str]:
    kinds = (("start", 0), ("end", 100))
    write_course(
        1000,
        (zone(f"type: {kind}, track: {i}", 200 * i + x, y=600) for i in range(1, n) for kind, x in kinds),
    )
    write_run(straight(n * 50), ["# session: yes"])
    return VERIFY


def firings_of(timers: int, each: int) -> list[str]:
    rows = (f"t{t},1,{k * 1.02:.2f}" for k in range(1, each + 1) for t in range(timers))
    write("events.csv", ["# tick_interval: 0.03", "timer,interval,time"], rows)
    return ["audit", "-f", "jsonl", "events.csv"]


def timers(n: int) -> list[str]:
    return firings_of(n, 30)


def firings(n: int) -> list[str]:
    return firings_of(1, n)


def log_lines(n: int) -> list[str]:
    write(
        "server.log",
        (
            f"L 03/{1 + t // 86400:02}/2026 - {t // 3600 % 24:02}:{t // 60 % 60:02}:{t % 60:02}: "
            f"[ads.smx] advert {chr(97 + t % 20) * 3}"
            for t in range(n)
        ),
    )
    return ["audit", "-f", "jsonl", "server.log"]


def maps_in_yaml(n: int) -> list[str]:
    write("zones.yaml", (f"---\nmap: m{i}\nzones:\n{START}\n{zone('type: end', 99)}" for i in range(n)))
    return ["zones", "check", "zones.yaml"]


def maps_in_a_dump(n: int) -> list[str]:
    corners = ", ".join(f"corner{i}_{axis}" for i in "12" for axis in "xyz")
    insert = f"INSERT INTO mapzones (map, type, {corners}) VALUES"
    write(
        "zones.sql",
        (f"{insert} ('m{i}', {k}, {k * 99}, 0, 0, {k * 99 + 9}, 9, 9);" for k in (0, 1) for i in range(n)),
    )
    return ["zones", "list", "zones.sql"]


def records(n: int) -> list[str]:
    write_course(1000)
    write_run(straight(1000), ["# steam_id: 1"])
    rows = (f"m,{i + 1},{4 + i * 7919 % n / 1000:.3f}" for i in range(n))
    write("records.csv", ["map,auth,time"], rows)
    return ["rank", "--records", "records.csv", *VERIFY[1:]]


def records_audited(n: int) -> list[str]:
    return ["audit", *records(n)[1:]]


def records_of_one_player(n: int) -> list[str]:
    write("records.csv", ["map,auth,time"], (f"m,1,{0.07 + i / 1000:.3f}" for i in range(n)))
    write_course(100)
    write_run((row for _ in range(n) for row in straight(100, 10)), ["# steam_id: 1"])
    return ["rank", "--records", "records.csv", *VERIFY[1:]]


def players(n: int) -> list[str]:
    """A file each, with the same route and time, so that all are ties and duplicates."""
    write_course(100)
    Path("runs").mkdir()
    for i in range(n):
        write_run(straight(100, 10), [f"# steam_id: {i + 1}"], f"runs/{i}.csv")
    return ["rank", "-z", "zones.yaml", "--summary", "summary.json", "runs"]


def files_of_one_name(n: int) -> list[str]:
    write_course(100)
    for i in range(n):
        Path(f"runs/{i}").mkdir(parents=True)
        write_run(straight(100, 10), name=f"runs/{i}/run.csv")
    write("records.csv", ["file,time"], (f"{i}/run.csv,0.0{i % 9 + 1}" for i in range(n)))
    return ["verify", "-z", "zones.yaml", "--records", "records.csv", "runs"]


def saved_results(n: int) -> list[str]:
    result: dict[str, object] = {"kind": "run", "schema": 1, "run": 1, "map": "m", "verdict": "consistent"}
    chosen = {"game": "css", "trigger": "edge", "start": "leave"}
    result["settings"] = {key: {"value": value, "source": "default"} for key, value in chosen.items()}
    result["tick_interval"] = 0.01
    write(
        "saved.jsonl",
        (
            json.dumps(
                {**result, "file": f"{i}.replay", "time": 4 + i % 100, "exact_time": 4.0}
                | {"player": {"steam_id": str(76561197960265729 + i)}}
            )
            for i in range(n)
        ),
    )
    return ["rank", "saved.jsonl"]


# Each writes its input into the current folder and returns the arguments. The number is the smaller size.
CASES: list[tuple[Callable[[int], list[str]], int]] = [
    (long_run, 100_000),
    (zones_beside_the_route, 2000),
    (stages, 900),
    (pieces_of_one_zone, 2000),
    (skipped_checkpoints, 900),
    (tracks, 900),
    (teleports, 2000),
    (destinations, 2000),
    (cuts, 1000),
    (cuts_as_text, 1000),
    (cuts_as_html, 1000),
    (brushes_and_terrain, 4096),
    (map_entities, 4000),
    (laps_in_a_map, 20),
    (cuts_in_a_map, 500),
    (short_runs, 2000),
    (claims, 2000),
    (claims_audited, 2000),
    (claims_ranked, 2000),
    (claims_exported, 2000),
    (claims_without_runs, 2000),
    (finishes_without_starts, 2000),
    (claims_without_frames, 2000),
    (timers, 500),
    (firings, 30_000),
    (log_lines, 30_000),
    (maps_in_yaml, 1000),
    (maps_in_a_dump, 2000),
    (records, 10_000),
    (records_audited, 10_000),
    (records_of_one_player, 2000),
    (players, 1000),
    (files_of_one_name, 500),
    (saved_results, 3000),
]


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Path, arguments: list[str]) -> Cost:
    """A child's peak memory counts that of its parent at the fork, so GNU time stands between."""
    before = children_seconds()
    done = subprocess.run(
        ["time", "-q", "-f", "%M", "-o", "peak", program, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    after = children_seconds()
    if done.returncode > 1 or done.stderr:
        sys.exit(f"growth: ticktrace {' '.join(arguments)} failed: {done.stderr.decode()[:500]}")
    return Cost(after - before, int(Path("peak").read_text(encoding="ascii")) / 1024)


def cost_of(program: Path, folder: Path, case: Callable[[int], list[str]], size: int) -> Cost:
    folder.mkdir(parents=True)
    os.chdir(folder)
    try:
        arguments = case(size)
        costs = [measure(program, arguments)]
        while len(costs) < REPEATS and costs[0].seconds < 1:
            costs.append(measure(program, arguments))
        return min(costs, key=lambda cost: cost.seconds)
    finally:
        os.chdir(folder.parent)
        shutil.rmtree(folder)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    if not shutil.which("time"):
        sys.exit("growth: GNU time is missing: install the package time")
    program = Path(sys.argv[1]).resolve()
    folder = Path(sys.argv[2]).resolve() / f"growth-{os.getpid()}"
    os.environ["PATH"] += f"{os.pathsep}{program.parent / 'tests/support'}"  # make_map and make_example
    suspects = 0
    print(f"{'input':24} {'size':>9} {'seconds':>8} {'ratio':>6} {'MiB':>7} {'ratio':>6}")
    for case, size in CASES:
        if sys.argv[3:] and case.__name__ not in sys.argv[3:]:
            continue
        small, large = (cost_of(program, folder, case, n) for n in (size, 10 * size))
        time_ratio = large.seconds / max(small.seconds, LEAST_SECONDS)
        memory_ratio = large.mebibytes / small.mebibytes
        is_suspect = max(time_ratio, memory_ratio) > SUSPECT_RATIO
        suspects += is_suspect
        print(
            f"{case.__name__.replace('_', ' '):24} {10 * size:9,} {large.seconds:8.3f} {time_ratio:6.1f}"
            f" {large.mebibytes:7.1f} {memory_ratio:6.1f}{'  out of proportion' * is_suspect}",
            flush=True,
        )
    return 1 if suspects else 0


if __name__ == "__main__":
    sys.exit(main())
