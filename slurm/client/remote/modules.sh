# shellcheck shell=bash
# Prints the loaded modules, the terse listing and Lmod's full listing, with NUL between them.
printf '%s\0' "$LOADEDMODULES"
if type module &>/dev/null; then
    LMOD_PAGER=none MODULES_PAGER='' module -t avail 2>&1
fi
printf '\0'
if [[ -n $LMOD_DIR && -x $LMOD_DIR/spider ]]; then
    command timeout 90 "$LMOD_DIR/spider" -o spider-json "$MODULEPATH" 2>/dev/null
fi
true
