#!/usr/bin/env bash
# A server's styles file, by --styles and through the profile.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# The worked case is 388 ticks from S to E, and its fractions add up to 1.175.
write_worked_case 'rules: bhoptimer' 'style: 3'
mkdir server
cat >server/styles.cfg <<'END'
// As a server keeps it.
"Styles"
{
	"3"
	{
		"name"		"Slow" // a comment
		"timescale"	"0.5"
	}
}
END
slow='.style_name == "Slow" and (.time | near(1.94175; 1e-6))'
run 0 time -f jsonl -z worked.yaml --styles server/styles.cfg worked.csv
expect_json "$slow"
for key in styles styles_file; do
    echo "$key: styles.cfg" >server/profile.yaml
    run 0 time -f jsonl -z worked.yaml --config server/profile.yaml worked.csv
    expect_json "$slow"
done

# The profile's own keys come first, and --styles before the profile's file.
printf '%s\n' 'styles_file: missing.cfg' 'styles: {3: {name: Mine}}' >server/profile.yaml
run 0 time -f jsonl -z worked.yaml --config server/profile.yaml --styles server/styles.cfg worked.csv
expect_json '.style_name == "Mine" and (.time | near(1.94175; 1e-6))'
run 2 time -z worked.yaml --config server/profile.yaml worked.csv
expect_err missing.cfg
printf '%s\n' 'styles_file: styles.cfg' 'styles: styles.cfg' >server/profile.yaml
run 2 time --config server/profile.yaml worked.csv
expect_err 'both name a file'

# --timescale leaves the clock alone, and so does another timer's replay.
run 0 time -f jsonl -z worked.yaml --timescale 0.5 worked.csv
expect_json '.time | near(3.88175; 1e-6)'
write_worked_case 'rules: ticks' 'style: 3'
run 0 time -f jsonl -z worked.yaml --styles server/styles.cfg worked.csv
expect_json '.style_name == null and .time == 3.87'

run 2 time -z worked.yaml --styles worked.yaml worked.csv
expect_err worked.yaml
cp server/styles.cfg kept.cfg
run 2 time -z worked.yaml --styles server/styles.cfg -o server/styles.cfg worked.csv
expect_same kept.cfg server/styles.cfg
