# shellcheck shell=bash
# Zones drafted from simulated runs, against the zones that those were timed by.
# shellcheck disable=SC2016 # the variables are jq's
# shellcheck source=tests/support/findings.sh
. "$SOURCE/tests/support/findings.sh"

# faces FOLDER FILTER: the filter holds for the draft's {start, end}, each with its min and max.
faces() {
    run 0 zones list -f jsonl "$1"
    jq -s 'map({(.type): .}) | add' "$out" >faces.json
    mv faces.json "$out"
    expect_json "$2"
}

mkdir trusted
for seed in 1 2 3; do "$TOOLS/make_example" --seed "$seed" "trusted/$seed.replay"; done
run 0 zones infer -o drafts trusted
# The third starts on a jump inside the zone, which shows no face.
expect_out 'start: +x side measured at x = 128 from 2 runs; 5 faces guessed'
faces drafts '.start.max[0] == 128 and .end.max[0] == -256'
grep -q '^# .*+x side  x = -256 .*measured from 3 runs.* x = -239.969$' drafts/bhop_example.yaml ||
    fail 'the measured face has no comment'
[ "$(grep -c '^# .* guessed' drafts/bhop_example.yaml)" = 10 ] || fail 'not 10 guessed faces'
grep -q "$(sha256sum <trusted/2.replay | cut -c -64)" drafts/bhop_example.yaml || fail 'a hash is missing'
run 2 zones infer -o drafts trusted
expect_err '--force'
run 0 zones infer --force -f jsonl -o drafts trusted
expect_json '.output == "drafts/bhop_example.yaml" and .zones == 2'

# Other runs are checked by it, as by published zones.
for seed in {4..11}; do
    "$TOOLS/make_example" --seed "$seed" other.replay
    verdict consistent -z drafts other.replay
    expect_json "$(assumes zones 'inferred from 3 runs')"
done
"$TOOLS/make_example" --seed 4 --cut 3 cut.replay
verdict review -z drafts cut.replay
run 0 export -o other.csv other.replay
awk -F , -v OFS=, '/^[0-9]/ { $2 = sprintf("%.6f", $2 + 3) } 1' other.csv >moved.csv
verdict unverifiable -z drafts moved.csv
expect_json "$(found zones-differ note)"

# Its sources are not, in whatever form, nor after the draft has been imported.
run 0 export -o source.csv trusted/2.replay
awk -F , -v OFS=, '/^[0-9]/ { for (i = 2; i <= 4; i++) $i = sprintf("%.3f", $i) } 1' source.csv >rounded.csv
"$TOOLS/make_example" --seed 2 --account 7 renamed.replay
run 0 zones import -o imported drafts
for zones in drafts imported; do
    verdict unverifiable -z "$zones" trusted source.csv rounded.csv renamed.replay
    expect_json "$(found zones-inferred note)"
done
verdict consistent -z drafts -z "$SOURCE/zones/bhop_example.yaml" trusted
verdict consistent -z drafts --published-zones "$SOURCE/zones/bhop_example.yaml" trusted
run 0 time -z drafts trusted

# walk FILE KIND START END X,Y...: a run at 2.3 units a tick along the points, timed by two boxes,
# each "X0 Y0 X1 Y1". KIND is `exact` for a timer that stores fractions, and otherwise `ticks`.
walk() {
    mkdir -p "$(dirname "$1")"
    awk -v kind="$2" -v boxes="$3 $4" -v route="${*:5}" '
    function inside(i, b) {
        return x[i] >= box[b + 1] - 16 && y[i] >= box[b + 2] - 16 && x[i] <= box[b + 3] + 16 && y[i] <= box[b + 4] + 16
    }
    function slab(from, to, low, high) {
        low -= 16.03125; high += 16.03125
        return from < low ? (low - from) / (to - from) : from > high ? (high - from) / (to - from) : 0
    }
    function trace(from, to, b,    fx, fy) {
        fx = slab(x[from], x[to], box[b + 1], box[b + 3]); fy = slab(y[from], y[to], box[b + 2], box[b + 4])
        return fx > fy ? fx : fy
    }
    BEGIN {
        split(boxes, box, " ")
        points = split(route, p, /[ ,]/); x[0] = p[1]; y[0] = p[2]; n = 0
        for (k = 3; k < points; k += 2)
            while ((d = sqrt((p[k] - x[n]) ^ 2 + (p[k + 1] - y[n]) ^ 2)) > 2.3) {
                x[n + 1] = x[n] + (p[k] - x[n]) * 2.3 / d; y[n + 1] = y[n] + (p[k + 1] - y[n]) * 2.3 / d; n++
            }
        for (e = 0; !inside(e, 4); e++) if (inside(e, 0)) s = e
        print "# ticktrace frames 1\n# map: field\n# tickrate: 100\n# claim_frames: exact\n# claim_precision: 0"
        if (kind == "exact") {
            fs = trace(s + 1, s, 0); fe = trace(e - 1, e, 4)
            printf "# rules: bhoptimer\n# claim_start_fraction: %.7f\n# claim_end_fraction: %.7f\n", fs, fe
        } else
            print "# rules: ticks"
        printf "# claimed_time: %.7f\nx,y,z,flags,event\n", (e - s - 1 + fs + fe) / 100
        for (i = 0; i <= n; i++) printf "%.4f,%.4f,0,1,%s\n", x[i], y[i], i == s ? "start" : i == e ? "finish" : ""
    }' >"$1"
}

# More runs give more faces, also where those lie on no whole unit and are crossed at a slant.
start='-100.37 -150.62 120.25 90.81' end='1500.44 -200.15 1800.73 260.58'
walk field/east.csv exact "$start" "$end" 0,0 1600,131
run 0 zones infer -o one field
faces one '(.start.max[0] | near(120.25; 0.002)) and (.end.min[0] | near(1500.44; 0.002)) and .start.max[1] > 200'
walk field/north.csv exact "$start" "$end" 3,1 150,400 1400,600 1700,100
walk field/south.csv exact "$start" "$end" 7,2 -90,-500 1500,-700 1650,0
walk field/west.csv exact "$start" "$end" 1,5 -400,-40 -400,900 2300,900 2300,50 1700,20
run 0 zones infer -o four field
faces four '[.start, .end | .min[0], .min[1], .max[0], .max[1]] as $got
    | [-100.37, -150.62, 120.25, 90.81, 1500.44, -200.15, 1800.73, 260.58]
    | to_entries | all(.value as $true | $got[.key] | near($true; 0.002))'
walk new.csv exact "$start" "$end" -20,30 -50,300 1000,300 1550,-100
verdict consistent -z four new.csv

# A guessed face stops short of where a run passed by.
walk detour/run.csv exact "$start" "$end" 0,0 400,0 400,-200 -300,-200 -300,-900 1000,0 1600,0
run 0 zones infer -o narrow detour
faces narrow '.start.min[1] > -184 and .start.min[1] < 0'

# Runs of another server are named, and the majority stands.
walk field/a-stranger.csv exact '-100.37 -150.62 136 90.81' "$end" 0,0 1600,-57
walk field/second.csv exact "$start" "$end" 0,9 1600,31
run 1 zones infer -o mixed field
expect_out 'field/a-stranger.csv: left out, as it contradicts field/east.csv: no one start zone'
faces mixed '.start.max[0] | near(120.25; 0.002)'

# Without fractions, each run narrows the step in which a face lies.
walk whole/0.csv ticks "$start" "$end" 0,0 1600,0
run 0 zones infer -o wide whole
expect_out 'estimated'
faces wide '.start.precision == 1.16 and (.start.max[0] | near(120.25; 1.16))'
for i in 1 2 3 4 5 6 7; do walk "whole/$i.csv" ticks "$start" "$end" "0.$((i * 3)),$i" "1600,$i"; done
for x in 1.2 1.5 1.8 2.1; do walk "whole/$x.csv" ticks "$start" "$end" "$x,-9" 1600,-9; done
run 0 zones infer -o tight whole
faces tight '.start.precision as $by | $by < 0.4 and (.start.max[0] | near(120.25; $by)) and (.end.min[0] | near(1500.44; $by))'
walk new.csv ticks "$start" "$end" 0.77,20 1600,-30
verdict consistent -z tight new.csv

# A demo's finish line. The worked case has its faces at x = 0 and x = 1000.
"$TOOLS/make_demo" 'finish=runner finished in 3.872 (#1)' >run.dem
run 0 zones infer -o demo run.dem
faces demo '(.start.max[0] | near(0; 5)) and (.end.min[0] | near(1000; 5))'
verdict unverifiable -z demo run.dem
expect_json "$(found zones-inferred note)"

# What cannot be used is named.
sed 's/^# claimed_time: .*/# claimed_time: 18.5/' other.csv >edited.csv
run 1 zones infer -o none edited.csv
expect_err 'edited.csv is not used: the claim of 18.5'
write_worked_case 'game: css'
run 1 zones infer -o none worked.csv
expect_err 'holds no finish'
[ -z "$(ls none)" ] || fail 'a draft was written'
run 2 zones infer trusted
expect_err 'needs -o DIR'
run 2 zones check --game css drafts
expect_err 'only for zones infer'

# A file's name stays in its comment. Windows allows no name like this.
on_posix || exit 0
cp trusted/1.replay $'a\nzones: [].replay'
run 0 zones infer -o odd $'a\nzones: [].replay'
faces odd '.start.max[0] == 128'
