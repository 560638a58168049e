name: Packages

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The oldest system that the download is to run on.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: resources/packaging/make-portable
      - run: resources/packaging/make-deb
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            build/package/*.tar.xz
            build/package/*.deb
          if-no-files-found: error

  windows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: build/windows/libraries
          key: windows-${{ hashFiles('resources/packaging/windows/build-libraries', 'resources/packaging/windows/recipes/*') }}
      - run: sudo apt-get update && sudo apt-get install -y debian-archive-keyring
      - run: sudo resources/packaging/make-windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/package/*-windows-*
          if-no-files-found: error

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: resources/packaging/make-macos
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/package/*.dmg
          if-no-files-found: error
