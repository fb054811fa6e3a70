# shellcheck shell=bash
# Each shell offers exactly the commands, options and values that the program takes.
. "$SOURCE/tests/support/interface.sh"

folder=$SOURCE/completions

# offers LINE: what should complete the line, read from standard input.
offers() { sed "s/^/ticktrace $1|/"; }
{
    printf '%s\n' "$commands" help | offers ''
    printf '%s\n' --help --version | offers --
    offers 'help ' <<<"$commands"
    choices zones | offers 'zones '
    echo center | offers 'time -z zones --trigger c'
    for command in $commands; do
        options_of "$command" | cut -d ' ' -f 1 | offers "$command --"
        for option in $(options_of "$command" | awk 'NF == 2 && $1 != "--color" { print $1 }'); do
            choices "$command" "$option" | offers "$command $option "
        done
        echo never | offers "$command --color n"
    done
} | sed '/--fail-on |/{p;s/|.*/|none/}' | sort -u >expected
grep -qx 'ticktrace rank --by |exact' expected || fail 'the values were not listed'
cut -d '|' -f 1 expected | sort -u >lines

in_bash() {
    # shellcheck source=completions/ticktrace.bash
    . "$folder/ticktrace.bash"
    while IFS= read -r line; do
        read -ra COMP_WORDS <<<"$line"
        [[ $line != *' ' ]] || COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _ticktrace
        printf '%s\n' "${COMPREPLY[@]/#/$line|}"
    done
}

in_zsh() { zsh -n "$folder/_ticktrace" && zsh -f "$SOURCE/tests/support/complete.zsh" "$folder"; }

in_fish() {
    # shellcheck disable=SC2016
    fish -n "$folder/ticktrace.fish" && fish -c 'source $argv[1]
        while read -l line
            printf "%s\n" "$line|"(complete -C $line | string split -f 1 \t)
        end' "$folder/ticktrace.fish"
}

export HOME=$scratch XDG_CONFIG_HOME=$scratch/.config XDG_CACHE_HOME=$scratch/.cache
for shell in bash zsh fish; do
    command -v $shell >/dev/null || skip "$shell is not installed"
    "in_$shell" <lines | sed 's/=$//' | sort -u >$shell || fail "$shell could not complete"
    expect_same expected $shell
done

# shellcheck source=completions/ticktrace.bash
. "$folder/ticktrace.bash"
COMP_WORDS=(ticktrace verify --fail-on '=' 'review,mis') COMP_CWORD=4
_ticktrace
[ "${COMPREPLY[*]}" = review,mismatch ] || fail "a list after = gives ${COMPREPLY[*]}"
