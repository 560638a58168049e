# shellcheck shell=bash
# install-key "TYPE BASE64": adds a public key to those that may log in. Nothing in the file is changed.
umask 077
file=~/.ssh/authorized_keys
mkdir -p ~/.ssh || exit
if [[ -s $file ]]; then
    grep -v '^#' "$file" | grep -qF -- "$1" && exit
    # The last line may lack its end.
    [[ -z $(tail -c 1 "$file") ]] || echo >>"$file"
fi
printf '%s jobsmith\n' "$1" >>"$file"
