#!/bin/sh
# Puts the `.proto` files of two Debian packages into `corpus/` beside this script, or into the folder given.
set -eu

corpus=${1:-"$(dirname "$0")/corpus"}
mkdir -p "$corpus"
cd "$corpus"
for package in libprotobuf-dev grpc-proto; do
    apt-get download "$package"
    dpkg-deb --extract "$package"_*.deb unpacked
    rm "$package"_*.deb
done
cp -R unpacked/usr/include/google unpacked/usr/share/grpc-proto/grpc .
find google grpc -type f ! -name '*.proto' -delete
rm -r unpacked
