#!/usr/bin/env bash
# Says what a job lacks and installs just that. With nothing missing it is
# silent, and needs neither root nor the network.
#
#   scripts/setup.sh run|simulator|record|book|api|check-book|test|lint
set -euo pipefail
cd "$(dirname "$0")/.."
job=${1:-run}
missing=()

# need PACKAGE TEST...: the Debian package is missing if the test fails. Things
# are looked for, not packages, so that a module or a conda environment counts.
need() { "${@:2}" >/dev/null 2>&1 || missing+=("$1"); }
program() { command -v "$1"; }
tex() { kpsewhich "$1"; }
header() {
  local flags
  read -ra flags <<<"${CXXFLAGS:-}"
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${CXX:-g++}" "${flags[@]}" -E -x c++ -
}
library() {
  local flags
  read -ra flags <<<"${LDFLAGS:-}"
  echo "int main() {}" | "${CXX:-g++}" -x c++ - "${flags[@]}" "-l$1" -o /dev/null
}
job_is() { [[ " $* " == *" $job "* ]]; }
# builds NN: whether the job builds an example of the chapter with that number.
builds() {
  job_is test lint && return
  job_is run || return
  local name names
  IFS=, read -ra names <<<"${CHAPTER:-}"
  for name in "${names[@]}"; do
    [[ $name == all || ${name%%-*} == "$1" ]] && return
    grep -qsE "^ *warpbook_example\($name( |\)|$)" examples/"$1"-*/CMakeLists.txt && return
  done
  return 1
}

cmake_is_recent() {
  local version
  version=$(cmake --version 2>/dev/null | grep -o '[0-9][0-9.]*' | head -n 1) &&
    printf '3.25\n%s\n' "$version" | sort --version-sort --check=quiet
}

list_missing_for_chapters() {
  if builds 13; then need libpng-dev header png.h; fi
  if builds 18; then need libpcap-dev header pcap/pcap.h; fi
  if builds 19; then
    need libopenmpi-dev program mpicc
    need openmpi-bin program mpirun
    need opencl-c-headers header CL/cl.h
    need ocl-icd-opencl-dev library OpenCL
    need pocl-opencl-icd compgen -G "${CONDA_PREFIX:-}/etc/OpenCL/vendors/*.icd"
  fi
  if builds 20; then
    need libegl-dev header EGL/egl.h
    need libgl-dev header GL/gl.h
    need libopengl-dev library OpenGL
  fi
}

list_missing() {
  if job_is run simulator record book api check-book test lint; then
    need make program make
    need "${CXX:-g++}" program "${CXX:-g++}"
    need ninja-build program ninja
    need cmake program cmake
    need libcli11-dev header CLI/CLI.hpp
    need nlohmann-json3-dev header nlohmann/json.hpp
    scripts/find-nvcc.sh >/dev/null || need python3-pip python3 -m pip --version
  else
    echo "There is no job \"$job\": see the top of scripts/setup.sh." >&2
    exit 2
  fi
  if ! job_is run; then need libfmt-dev header fmt/format.h; fi
  if job_is test; then need jq program jq; fi
  if job_is simulator test lint; then
    need libzstd-dev header zstd.h
    need liblz4-dev header lz4.h
    need libopenblas-dev library openblas
    need libzip-dev header zip.h
    need libutf8proc-dev header utf8proc.h
  fi
  if ! job_is run; then need libssl-dev header openssl/sha.h; fi
  if ! job_is run record; then need libyaml-cpp-dev header yaml-cpp/yaml.h; fi
  if ! job_is run simulator record; then
    need libboost-dev header boost/locale/encoding_utf.hpp
  fi
  if job_is book check-book test; then
    need latexmk program latexmk
    need biber program biber
    need texlive-luatex tex luatexbase.sty
    need texlive-latex-recommended tex fontspec.sty
    need texlive-latex-extra tex tcolorbox.sty
    need texlive-pictures tex pgfplots.sty
    need texlive-science tex siunitx.sty
    need texlive-bibtex-extra tex biblatex.sty
    need lmodern tex lmroman10-regular.otf
    need fonts-texgyre tex texgyrepagella-regular.otf
    need fonts-texgyre-math tex texgyrepagella-math.otf
    need fonts-lato tex Lato-Medium.ttf
    need fonts-dejavu tex DejaVuSansMono-Oblique.ttf
  fi
  if job_is api check-book test; then need doxygen program doxygen; fi
  if job_is check-book test; then need codespell program codespell; fi
  if job_is test lint; then
    need libgmock-dev header gmock/gmock.h
    list_missing_for_chapters
  fi
  if job_is test; then
    need poppler-utils program pdftotext
    need ccache program ccache
    need bubblewrap program bwrap
    need zip program zip
    need unzip program unzip
    need tshark program tshark
    need zsh program zsh
    # Ubuntu has it only as a snap, and there the page's test is skipped.
    if grep -qsx ID=debian /etc/os-release; then need chromium program chromium; fi
  fi
  if job_is lint; then
    need clang-format-19 program clang-format-19
    need clang-tidy-22 program run-clang-tidy-22
    need shellcheck program shellcheck
  fi
}

give_up() {
  echo "$1, so use conda instead: \`conda env create -f environment.yml\`, then" \
    "\`conda activate warpbook\` (see docs/setup.md)." >&2
  exit 1
}

install_packages() {
  echo "Missing: $*"
  command -v apt-get >/dev/null || give_up "This system has no apt"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  if [[ $(id -u) != 0 ]]; then
    if ! command -v sudo >/dev/null || ! sudo true; then
      give_up "Installing with apt takes root, which you do not have"
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing with apt."
  # One broken source of somebody else's must not keep us from the others.
  "${apt[@]}" update >/dev/null || true
  "${apt[@]}" install --yes --no-install-recommends "$@" ||
    give_up "apt could not install them. Check the network; if that is fine, apt cannot help"
}

# A toolkit may come without NVML's header, NVTX or CUPTI. Those that it lacks go
# beside it, in its own version, where examples/20-watching looks.
install_extras() {
  local nvcc version part parts="" is_installed=true
  nvcc=$(scripts/find-nvcc.sh)
  version=$("$nvcc" --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
  for part in nvml:nvml.h nvtx:nvtx3/nvToolsExt.h cupti:cupti.h; do
    # Compiled, since the cupti.h of another toolkit may be in sight, and is no use.
    "$nvcc" -ccbin "${CXX:-g++}" -I "${nvcc%/*}/../extras/CUPTI/include" \
      -include "${part#*:}" -c -x c++ /dev/null -o /dev/null >/dev/null 2>&1 && continue
    parts+=${parts:+,}${part%:*}
    [[ -e .toolkit/extras-$version/include/${part#*:} ]] || is_installed=false
  done
  $is_installed && return
  python3 -m pip --version >/dev/null 2>&1 || (install_packages python3-pip) || return
  echo "Missing: the toolkit's ${parts//,/, }. Installing from PyPI into .toolkit/."
  scripts/install-wheels.sh extras "$version" "$parts"
}

list_missing
((${#missing[@]} == 0)) || install_packages "${missing[@]}"
# Most examples run without these, so they must not stop someone who cannot install them.
if job_is run; then
  missing=()
  list_missing_for_chapters
  ((${#missing[@]} == 0)) || (install_packages "${missing[@]}") ||
    echo "Going on without ${missing[*]}: the examples say what they leave out."
fi
if ! cmake_is_recent; then
  python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
  echo "Missing: CMake 3.25 or newer. Installing it from PyPI into .toolkit/."
  scripts/install-wheels.sh cmake
fi
if ! scripts/find-nvcc.sh >/dev/null; then
  echo "Missing: nvcc 12.4 or newer. Installing NVIDIA's toolkit from PyPI into .toolkit/."
  scripts/install-wheels.sh cuda
fi
if [[ $(scripts/find-nvcc.sh) -ef .toolkit/cuda/bin/nvcc && ! -e .toolkit/cuda/include/nccl.h ]] &&
  { builds 17 || builds 19; }; then
  echo "Missing: NVRTC, NCCL and cuSOLVER. Installing them from PyPI into .toolkit/."
  scripts/install-wheels.sh whole-cuda ||
    echo "Going on without them: the examples say what they leave out."
fi
if builds 20; then
  install_extras || echo "Going on without them: the examples say what they leave out."
fi
