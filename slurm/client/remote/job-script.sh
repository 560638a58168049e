# shellcheck shell=bash
# job-script NUMBER FILE: prints "kept" and the script as Slurm has it, or else "file" and FILE as
# it is now. Prints nothing if neither is a script.
offer() {
    [[ $2 == '#!'* ]] && printf '%s\n%s\n' "$1" "$2" && exit
}
offer kept "$(command scontrol write batch_script "$1" - 2>/dev/null)"
offer kept "$(command sacct --batch-script --jobs="$1" 2>/dev/null | command sed -n '/^#!/,$p')"
[[ ! -f $2 ]] || offer file "$(command head -c 4194304 -- "$2" | command tr -d '\0')"
true
