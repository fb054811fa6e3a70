#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
command -v chromium chromium-browser >/dev/null || skip 'there is no chromium on PATH'
command -v python3 >/dev/null || skip 'there is no python3 on PATH'
# shellcheck source=tests/support/pages.sh
. "$SOURCE/tests/support/pages.sh"

browse() { python3 "$SOURCE/tests/support/browser.py" "$@" >"$out" 2>"$err"; }

# Each is styled, fits a phone, has no element from a file, and leaves the console empty.
browse --width 360 ./*.html --evaluate '[getComputedStyle(document.body).maxWidth,
    document.documentElement.scrollWidth, document.images.length]' || fail 'the browser complained'
expect_json '. == ["1160px", 360, 0]'

# On a sheet of A4 nothing is cut off or folded away, no control shows, and prose has room.
browse --media print --width 718 ./*.html --evaluate '
    const all = selector => [...document.querySelectorAll(selector)];
    [document.documentElement.scrollWidth, all("input, select").some(one => one.checkVisibility()),
     all("details table").every(table => table.checkVisibility() || !CSS.supports("selector(::details-content)")),
     all(".listing td.prose:last-child").every(cell => cell.getBoundingClientRect().width > 120)]' ||
    fail 'the browser complained'
expect_json '. == [718, false, true, true]'

# The policy refuses any other script, and this test notices.
sed 's|</body>|<script>document.title = 1</script>&|' batch.html >spoilt.htm
! browse spoilt.htm || fail 'a console error went unnoticed'
expect_err 'Content Security Policy'

# shellcheck disable=SC2016
browse batch.html --evaluate '
    const find = selector => document.querySelector(selector), seen = [];
    const look = () => seen.push([...find("tbody").rows].map(row => row.cells[7].innerText[5]).join(""));
    const set = (selector, value) => {
        find(selector).value = value;
        find(selector).dispatchEvent(new Event("input"));
        look();
    };
    look();
    for (const column of [2, 2, 1]) { find(`th:nth-child(${column})`).click(); look(); }
    set("input", "LONG.rep"); set("input", ""); set("select", "consistent"); set("input", "cut");
    seen' || fail 'the browser complained'
# Each letter is a file name's first. Times sort as numbers, and unknown ones come last.
expect_json '. == ["<cbhl", "<chlb", "lhc<b", "<cbhl", "l", "<cbhl", "hl", ""]'

# A long table comes a page at a time, and whole with scripts off.
for _ in $(seq 450); do echo worked.csv; done >list
run 1 time --files-from list -f html -o many.html
count='[...document.querySelectorAll("tbody tr")].filter(row => row.offsetHeight).length'
browse many.html --evaluate "[$count, (document.querySelector('.more button').click(), $count)]" ||
    fail 'the browser complained'
expect_json '. == [200, 450]'
browse many.html --no-scripts --evaluate "$count" || fail 'the browser complained'
expect_json '. == 450'
