#!/usr/bin/env bash
# The Makefile's paths reach the tools whole, and a ~ means the home folder even
# if the user's shell has left it standing.
source tests/shell.sh

cp Makefile "$scratch"
cd "$scratch"
fake cmake 'printf "[%s]" "$@" >&2'
mkdir -p build/tools scripts
cp bin/cmake build/tools/typeset
ln -s /bin/true scripts/setup.sh
ln -s /bin/true scripts/configure.sh
export HOME="/home/a student" PATH=$scratch/bin:$PATH
unset PREFIX COURSE

expect 0 "[--prefix][$HOME/.local]" make install
expect 0 "[--prefix][$HOME/my  tools][--component]" make install "PREFIX=~/my  tools"
expect 0 "Installed /opt/~/x/bin/warpbook" make install "PREFIX=/opt/~/x"
expect 0 "[--course][$HOME/gpu/é.yaml]" make book "COURSE=~/gpu/é.yaml"
expect 0 "[--course][][" make book
