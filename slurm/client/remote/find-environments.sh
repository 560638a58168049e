# shellcheck shell=bash
# Prints the folders of the user's conda environments and virtualenvs, NUL after each.
{
    command tr '\n' '\0' <~/.conda/environments.txt
    command timeout 10 find -H ~ -maxdepth 4 \( -name conda-meta -o -name pyvenv.cfg \) -printf '%h\0' -prune -o \
        \( -name pkgs -o -name lib -o -name .cache -o -name .git \) -prune
} 2>/dev/null | command sort -zu | while IFS='' read -r -d '' folder; do
    [[ ! -e $folder/bin/python ]] || printf '%s\0' "$folder"
done
