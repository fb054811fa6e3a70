# Usage: zsh -f complete.zsh FOLDER < LINES
# Completes each line in an interactive zsh with FOLDER's functions, and prints "LINE|MATCH" rows.
zmodload zsh/zpty
cat >.zshrc <<END
fpath=(${(q)1} \$fpath)
autoload -U compinit && compinit -u -D
END
cat >>.zshrc <<'END'
compadd() {
    local -a found
    if (( ! ${@[(I)-[ODA]]} )); then
        builtin compadd -O found "$@"
        (( ! $#found )) || print -rl -- "$typed|"${^found} >>.matches
    fi
    builtin compadd "$@"
}
complete-lines() {
    local typed
    for typed in "${(@f)$(<.lines)}"; do
        BUFFER=$typed CURSOR=$#typed
        zle complete-word
    done
    exit
}
unsetopt auto_list auto_menu
zle -N zle-line-init complete-lines
END
cat >.lines
ZDOTDIR=$PWD TERM=vt100 zpty shell zsh -d -i
zpty -r shell >/dev/null
cat .matches
