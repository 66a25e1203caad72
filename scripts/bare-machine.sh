#!/usr/bin/env bash
# Makes a new Debian in FOLDER that has only make and git, clones this
# repository into it, and runs `make run` and then `make test` there. With a
# COMMAND, it runs that in the clone instead. A machine that it made earlier is
# used again. It takes root and debootstrap.
#
#   scripts/bare-machine.sh RELEASE FOLDER [COMMAND...]
set -euo pipefail
refuse() { echo "$1" >&2 && exit 2; }
(($# >= 2)) || refuse "Usage: $0 bookworm|trixie FOLDER [COMMAND...]"
((UID == 0)) || refuse "Making a bare machine takes root: use sudo."
root=$(realpath --canonicalize-missing "$2")
cd "$(dirname "$0")/.."
clone="/home/zoë/my book"

if [[ ! -d $root$clone ]]; then
  [[ ! -e $root ]] || refuse "$root is there already: name a new folder."
  command -v debootstrap >/dev/null || refuse "Install debootstrap first."
  debootstrap --variant=minbase --include=make,git,ca-certificates "$1" "$root" >/dev/null
  rm "$root"/var/cache/apt/archives/*.deb
  # The bare machine reaches the network in the way that this one does.
  for file in /etc/{hosts,resolv.conf,pip.conf} /usr/local/share/ca-certificates; do
    [[ ! -e $file ]] || cp -rL --parents "$file" "$root"
  done
  chroot "$root" update-ca-certificates >/dev/null
  git clone --quiet --no-hardlinks . "$root$clone"
fi

# Not chroot, in which the grader's sandbox could not make its namespaces.
inside() {
  # shellcheck disable=SC2016  # The inner shell expands them.
  unshare --mount --pid --fork --kill-child bash -ec '
    mount --bind "$1" "$1" && cd "$1" && shift
    mount -t proc proc proc && mount --rbind /dev dev && mount --rbind /sys sys
    pivot_root . mnt && hash -r && umount --lazy /mnt
    exec "$@"' - "$root" env -i -C "$clone" HOME=/root LANG=C.UTF-8 \
    PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"
}

if (($# > 2)); then
  inside "${@:3}"
  exit
fi
received() { awk 'NR > 2 && $1 != "lo:" { sum += $2 } END { printf "%.0f", sum / 1e6 }' /proc/net/dev; }
for target in run test; do
  SECONDS=0
  before=$(received)
  inside make "$target"
  echo "make $target took $SECONDS s on $(nproc) cores. Meanwhile, $(($(received) - before)) MB were downloaded."
done
