#!/usr/bin/env bash
# The classes of steps in the result, the export and the report.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

export TICKTRACE_ZONES=$SOURCE/zones
"$TOOLS/make_example" run.replay >/dev/null
"$TOOLS/make_example" --cut 3 cut.replay >/dev/null

run 0 verify -f jsonl run.replay
expect_json '.movement | .steps > 1500 and .exact == .steps and .reproduced == null'
expect_json '.movement.variables | .gravity == {value: 800, source: "fitted"}
    and .max_velocity == {value: null, source: "undetermined"}'
run 0 verify -f jsonl --air-acceleration 1000 run.replay
expect_json '.movement.variables.air_acceleration == {value: 1000, source: "given"}'

run 1 verify -f jsonl cut.replay
expect_json '.movement.unexplained >= 1'
cut=$(jq '.findings[] | select(.code == "frames-cut") | .frame' "$out")
run 0 export --steps -f json cut.replay
expect_json ".[0].step_class == null and (.[$cut] | .step_class == \"gain\" and .step_residual > 10)
    and (.[$cut - 1] | .step_class == \"exact\" and .step_residual < 0.004)"

# The two columns come last, and the export still opens as the same run.
run 0 export --steps -o steps.csv run.replay
grep -q ',event,step_class,step_residual$' steps.csv || fail 'the new columns are not the last'
run 0 verify -f json steps.csv run.replay
expect_json '.[0].time == .[1].time and .[0].movement == .[1].movement'

printf 'x,y,z\n0,0,0\n1,0,0\n' >rateless.csv
run 1 export --steps rateless.csv
expect_err 'give --tickrate'

run 1 verify -f html cut.replay
expect_out 'coloured by the class of each step'
expect_out 'unexplained ('
