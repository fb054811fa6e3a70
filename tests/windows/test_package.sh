# shellcheck shell=bash
# The zip as its user gets it, and files dropped on the program in it.
. "$SOURCE/tests/support/cli.sh"

name=$("$BUILD/ticktrace" --version | tr ' ' -)
unzip -q "$BUILD/$name-windows.zip"
mv "$name" 'Mes téléchargements'
package="$PWD/Mes téléchargements"
expect_same "$package/ticktrace.exe" "$TICKTRACE.exe"

imports=$(x86_64-w64-mingw32-objdump -p "$package/ticktrace.exe" | sed -n 's/.*DLL Name: //p' | sort | xargs)
[ "$imports" = 'ADVAPI32.dll KERNEL32.dll msvcrt.dll' ] || fail "it needs: $imports"
for library in ticktrace zlib bzip2 xz-utils libzstd libyaml jansson nettle sqlite3 libarchive tre \
    mingw-w64-x86-64-dev; do
    grep -qi copyright "$package/licences/$library.txt" || fail "$library has no licence"
done
grep -qE '^sqlite3 \(3\.[0-9]+\.' "$package/licences/sqlite3.txt" || fail 'the version is not given'

# Every page is there and in the index, and every link leads to one.
for page in "$SOURCE"/man/*.[157]; do
    grep -q "href=\"${page##*/}.html\".*<dd>[a-zA-Z]" "$package/manual/index.html" ||
        fail "the index lacks $page"
done
grep -qF '<a href="ticktrace-verify.1.html">' "$package/manual/ticktrace.1.html" || fail 'no links'
while read -r target; do
    [ -s "$package/manual/$target" ] || fail "the manual links to $target"
done < <(grep -oh 'href="[^#"]*"' "$package"/manual/*.html | cut -d '"' -f 2 | sort -u)

# drop STATUS FILE...: the desktop gives whole paths, from some other current folder.
packaged() { wine "$package/ticktrace.exe" "$@"; }
drop() {
    local paths
    mapfile -t paths < <(winepath -w "${@:2}")
    TICKTRACE=packaged run "$1" "${paths[@]}"
}

# The example's zones are found beside the program.
drop 0 "$package/example/bhop_example.replay"
expect_out 'rebuilt from the zones in bhop_example.yaml'
expect_out 'Verdict     consistent'

# What is dropped with a run goes to the option that takes it, in any order.
write_worked_case 'claimed_time: 3.872000'
drop 1 worked.csv
expect_out 'Verdict     unverifiable'
drop 0 worked.yaml worked.csv
expect_out 'rebuilt from the zones in worked.yaml'
PATH=$BUILD:$PATH "$SOURCE/tests/support/example_server.sh" server
"$TOOLS/make_map" 4 0 >server/bhop_example.bsp
drop 0 server/{bhop_example.bsp,replaybot/0/bhop_example.replay,shavit.sql}
expect_out 'rebuilt from the zones in shavit.sql'
expect_out 'map          passed'
expect_out 'leaderboard  passed'
drop 1 server/{replaybot,shavit.sql}
expect_out 'record-differs'
drop 2 worked.yaml
expect_err 'none of these files is a run'
echo 'a note' >note.txt
drop 1 note.txt worked.csv worked.yaml
expect_out unreadable

# From a prompt, wildcards and options may follow.
TICKTRACE=packaged run 0 'worked.*' --format json
expect_json 'map(.verdict) == ["consistent"]'
