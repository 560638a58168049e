# shellcheck shell=bash disable=SC2034,SC2154 # the lists are for, and `root` is from, the script that sources this
# The Debian packages and the build step that the project's commands share.

build_packages=(g++ cmake ninja-build ccache qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqt6sql6-sqlite libgl-dev
    qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools
    libssh-dev libgit2-dev libqscintilla2-qt6-dev libyaml-cpp-dev libexpected-dev qtkeychain-qt6-dev libvterm-dev
    openssh-client shellcheck fonts-inter fonts-dejavu-core)
read -ra practice_packages <<<"$(cut -d' ' -f1 "$root/resources/practice/packages" | xargs)"
# What the tests' jobs call.
job_packages=(python3-venv make vim-tiny)
test_packages=(librapidcheck-dev git rsync iproute2 xvfb xauth xdotool imagemagick
    libpam-oath libpam0g-dev tcsh zsh fish krb5-kdc krb5-admin-server krb5-user openssh-tests gnome-keyring dbus-daemon
    "${job_packages[@]}")
lint_packages=(clang-format-19 clang-tidy-19 git)
packaging_packages=(git file dpkg-dev lintian desktop-file-utils appstream)
portable_packages=(qt6-wayland qt6-xdgdesktopportal-platformtheme patchelf xz-utils)
quick_packages=(clang-19 lld-19)
root_packages=(debootstrap)
# Inside Debian 13, whose Qt tools match the sources that are cross-compiled.
windows_packages=(g++ g++-mingw-w64-x86-64-posix cmake ninja-build ccache make tcl xz-utils bzip2 nsis zip
    qt6-base-dev qt6-base-dev-tools qt6-base-private-dev qt6-tools-dev qt6-l10n-tools
    libz-mingw-w64-dev libgcrypt-mingw-w64-dev)
# To work a packaged program from outside.
desktop_packages=(xvfb xauth xdotool imagemagick openbox tesseract-ocr)
wayland_packages=(weston desktop-file-utils)
wine_packages=(wine wine64 putty-tools socat curl git unzip fonts-wine fonts-dejavu-core fonts-liberation "${desktop_packages[@]}")
# The keyboard layouts, which every desktop has.
bare_packages=(xkb-data)
driver_packages=(libegl-mesa0)
fuzz_packages=(clang-19 libclang-rt-19-dev)

# shellcheck source=resources/practice/apt.sh
source "$root/resources/practice/apt.sh"

# Debian's package conflicts with Lmod's, so the tests use an unpacked copy. Without one they skip it.
unpack_environment_modules() {
    local folder=$root/build/environment-modules
    [[ ! -e $folder/usr/lib/modulecmd.tcl ]] || return 0
    mkdir -p "$folder"
    (cd "$folder" && apt-get download -qq environment-modules 2>/dev/null && dpkg-deb -x ./*.deb .) ||
        echo "Environment Modules could not be fetched, so it is not tested." >&2
}

# build PRESET [TARGET...]
build() {
    cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null || return
    cmake --build "$root/build" --target "${2:-all}" "${@:3}"
}
