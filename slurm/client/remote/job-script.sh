# shellcheck shell=bash
# job-script NUMBER FILE: prints a line "kept", or "file" if Slurm no longer has the script and FILE
# stands in; a line with sbatch's command line, where accounting has it; and the script.
# Prints nothing if there is no script.
offer() {
    [[ $2 == '#!'* ]] && printf '%s\n%s\n%s\n' "$1" "$line" "$2" && exit
}
line=$(command sacct -nXP --format=SubmitLine --jobs="$1" 2>/dev/null | command head -n 1)
offer kept "$(command scontrol write batch_script "$1" - 2>/dev/null)"
offer kept "$(command sacct --batch-script --jobs="$1" 2>/dev/null | command sed -n '/^#!/,$p')"
[[ ! -f $2 ]] || offer file "$(command head -c 4194304 -- "$2" | command tr -d '\0')"
true
