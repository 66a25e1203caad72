version: 1
title: Peak power
sort: speed
level: 2
order: 3
signature: >-
  void peak_power(const int* milliwatts, int* peaks, int moments, int cards)

marks: {answers: 25, findings: 10}
forbids: [cub, cublas, thrust]

cases:
  - {name: one reading, moments: 1, cards: 1}
  - {name: one moment, moments: 1, cards: 300}
  - {name: one card, moments: 1001, cards: 1}
  - {name: awkward, moments: 131, cards: 45}
  - {name: called twice, moments: 257, cards: 33, calls: 2}
  - {name: large, moments: 4096, cards: 64, measured: true}

efficiency:
  - name: spread
    marks: 45
    counters: [sectors_per_block]
    solution: 512
    full: 4
    none: 16
    advice: >-
      Too few blocks do all the reading. Cut the moments into stretches, and
      give each stretch blocks of its own.
  - name: coalescing
    marks: 20
    counters: [global_load_sectors]
    solution: 32768
    full: 1.25
    none: 4
    advice: Let the threads of a warp read neighbouring cards at one moment.

hints:
  - >-
    With 64 cards the kernel has 64 threads, however long the log is. Its loads
    are good, so keep the way in which a warp lies across the cards.
  - >-
    Give the grid a second dimension, and each thread one card for a stretch of
    perhaps 64 moments.
  - >-
    Each thread keeps its largest reading in a register, and ends with one
    `atomicMax`. Clear `peaks` before the launch.

mistakes:
  - name: one-thread-each
    says: >-
      The loads are coalesced, but the grid is too small to keep a card busy.
    when: {misses: spread}
  - name: down-the-column
    says: >-
      The threads of a warp read different moments, so each fetches a sector for
      one reading.
    when: {misses: coalescing}
  - name: not-cleared
    says: >-
      The readings are compared with whatever `peaks` held before the call.
    when: {finding: uninitialized}
