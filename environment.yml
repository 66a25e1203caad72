# For machines without root or apt:
#
#   conda env create -f environment.yml
#   conda activate warpbook
#   make run
#
# cuda-version must be no newer than the "CUDA Version" that nvidia-smi shows,
# and CUDA 13 needs compute capability 7.5. For older drivers or cards, write 12.9.
# With a GPU, add cuda-sanitizer-api, through which `warpbook run` finds bugs on it.
name: warpbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cccl
  - cuda-nvrtc-dev
  - cuda-profiler-api
  - libcublas-dev
  - libcurand-dev
  - gxx>=12,<14
  - make
  - cmake>=3.25
  - ninja
  - cli11
  - nlohmann_json
  # For the pictures of chapter 13.
  - libpng
  - zlib
  # For the captures of chapter 18.
  - libpcap
  # For chapter 20: set-up fetches NVML's header, NVTX and CUPTI with it.
  - pip
  # For the simulator.
  - elfutils
  - fmt
  - libutf8proc
  - libzip
  - lz4-c
  - openblas
  - openssl
  - yaml-cpp
  - zstd
  # For `make test`, `make bench` and `make api`. The PDF also needs TeX Live.
  - bubblewrap
  - ccache
  - codespell
  - doxygen
  - gmock
  - gtest
  - libboost-headers
