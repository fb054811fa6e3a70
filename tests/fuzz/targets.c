#include "tests/fuzz/targets.h"

#include "formats/replay/replay.h"
#include "tests/fuzz/parsers.h"

#include <fnmatch.h>
#include <string.h>

/* A replay's target has the name of its format. */
static const struct target targets[] = {
    {"bhoptimer", fuzz_replay, "bhop_sample.replay", {"*v[0-9]*.replay", "early-*"}},
    {"btimes", fuzz_replay, "bhop_sample_1_2_0.txt", {"*_0.txt"}},
    {"momentum", fuzz_replay, "run.mrf", {"*.mrf", "*.momrec"}},
    {"momentum-tv", fuzz_replay, "run.mtv", {"*.mtv"}},
    {"gokz", fuzz_replay, "run.replay", {"gokz-*"}},
    {"surftimer", fuzz_replay, "bhop_sample_bonus_1.rec", {"bhop_sample_*.rec", "[ck]*.rec"}},
    {"influx", fuzz_replay, "run.rec", {"influx.rec"}},
    {"frames-csv", fuzz_replay, "frames.csv", {"frames*.csv"}},
    {"demo", fuzz_replay, "run.dem", {"*.dem"}},
    {"string-table", fuzz_string_table, "table", {"*.table"}},
    {"file-name", fuzz_file_name, "name", {"*.name"}},
    {"zone-yaml", fuzz_zones, "bhop_sample.yaml", {"zones*.yaml", "draft.yaml"}},
    {"zone-json", fuzz_zones, "bhop_sample.json", {"bhoptimer.json", "momentum.json"}},
    {"keyvalues", fuzz_zones, "bhop_sample.zon", {"*.zon", "*.ini"}},
    {"bsp", fuzz_zones, "bhop_sample.bsp", {"*.bsp"}},
    {"world", fuzz_world, "bhop_sample.bsp", {"world-*"}},
    {"sql-dump", fuzz_dump, "timer.sql", {"*.sql"}},
    {"sqlite", fuzz_database, "timer.sq3", {"*.sq3"}},
    {"profile", fuzz_profile, "profile.yaml", {"profile.yaml"}},
    {"styles", fuzz_styles, "styles.cfg", {"styles.cfg"}},
    {"records-csv", fuzz_records, "records.csv", {"records*.csv"}},
    {"events-csv", fuzz_audit, "events.csv", {"events.csv", "spreadsheet.csv"}},
    {"log", fuzz_audit, "server.log", {"*.log"}},
    {"event-pattern", fuzz_pattern, "pattern", {"*.pattern"}},
    {"results", fuzz_results, "results.json", {"results.*"}},
    {"packing", fuzz_packing, "packed.zip", {"packed-*"}},
};

const struct target *target_at(size_t index)
{
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}

const struct target *target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

bool target_has_seed(const struct target *target, const char *sample_name)
{
    for (size_t i = 0; i < COUNT_OF(target->seeds) && target->seeds[i]; i++)
        if (fnmatch(target->seeds[i], sample_name, 0) == 0)
            return true;
    return false;
}

/* The search would otherwise soon find every magic number, and spread over all of the formats. */
static bool is_for_another(const struct target *target, const struct input *in)
{
    const struct replay_format *format = target->run == fuzz_replay ? replay_detect(in) : NULL;
    return format && strcmp(format->name, target->name) != 0;
}

bool target_run(const struct target *target, struct bench *bench, const uint8_t *bytes, size_t size)
{
    const struct input in = {target->file_name, bytes, size};
    const bool accepted = !is_for_another(target, &in) && target->run(bench, &in);
    arena_reset(&bench->scratch);
    return accepted;
}
