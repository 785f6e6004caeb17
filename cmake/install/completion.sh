# shellcheck shell=bash disable=SC2154
# Bash completion for keel. The build adds two tables: _keel_games, and _keel_commands, whose rows are
# "NAME:OPERANDS:OPTIONS".

# _keel_offer WORDS [-f|-d]: those of the words, and of the files or folders, that go on from what is typed.
_keel_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" ${2:+"$2"} -- "${COMP_WORDS[COMP_CWORD]}")
    [ -z "${2:-}" ] || compopt -o filenames 2>/dev/null
}

_keel_complete_command() {
    local operands=$1 options=$2 first=$3 previous=${COMP_WORDS[COMP_CWORD - 1]} i named=
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    for ((i = first; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == [-=]* || ${COMP_WORDS[i - 1]} == = || $options == *" ${COMP_WORDS[i - 1]}="* ]] || named=1
    done
    if [[ $options == *" $previous=path "* ]]; then
        _keel_offer "" -f
    elif [[ $options == *" $previous=word "* ]]; then
        COMPREPLY=()
    elif [[ ${COMP_WORDS[COMP_CWORD]} != -* && $operands == *game* && -z $named ]]; then
        _keel_offer "$_keel_games" -d
    elif [[ ${COMP_WORDS[COMP_CWORD]} != -* && $operands == *path* ]]; then
        _keel_offer "" -f
    else
        options=${options//=path/}
        _keel_offer "${options//=word/}"
    fi
}

_keel() {
    local row name operands options next='' typed=${COMP_WORDS[*]:1:COMP_CWORD-1}
    for row in "${_keel_commands[@]}"; do
        IFS=: read -r name operands options <<<"$row"
        if [[ "$typed " == "$name "* ]]; then
            _keel_complete_command "$operands" "$options" "$([[ $name == *" "* ]] && echo 3 || echo 2)"
            return 0
        elif [[ $name == "${typed:+$typed }"* ]]; then
            name=${name#"${typed:+$typed }"}
            next+=" ${name%% *}"
        fi
    done
    [ -n "$typed" ] || next+=" --help --version"
    _keel_offer "$next"
}

complete -F _keel keel
