#!/bin/sh
# Unpacks three of Debian's Lua packages into `corpus/` beside this script, or into the folder given.
set -eu

corpus=${1:-"$(dirname "$0")/corpus"}
mkdir -p "$corpus"
cd "$corpus"
for package in lua-penlight luarocks lua-check; do
    apt-get download "$package"
    dpkg-deb --extract "$package"_*.deb "$package"
    rm "$package"_*.deb
done
