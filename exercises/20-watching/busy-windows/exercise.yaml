version: 1
title: From a trace to a gauge
sort: write
level: 2
order: 2
signature: >-
  void busy_times(const long long* starts, const long long* ends, int n,
  long long origin, int window, int* busy, int windows)

marks: {answers: 80, findings: 20}
forbids: [cub, cublas, thrust]
parallelism: {threads: 256, blocks: 2}

cases:
  - {name: no kernels, n: 0, longest: 9, window: 100, windows: 5, late: 0}
  - {name: one window, n: 300, longest: 9, window: 100000, windows: 1, late: 0}
  - {name: short kernels, n: 500, longest: 40, window: 100, windows: 400, late: 0}
  - {name: long kernels, n: 40, longest: 900, window: 100, windows: 800, late: 0}
  - {name: trace goes on, n: 500, longest: 40, window: 100, windows: 33, late: 0}
  - {name: a real clock, n: 500, longest: 40, window: 100, windows: 400, late: 1}
  - {name: called twice, n: 77, longest: 300, window: 64, windows: 300, late: 1, calls: 2}
  - {name: large, n: 30011, longest: 900, window: 10000, windows: 2500, late: 1, measured: true}

hints:
  - >-
    Draw a kernel that begins in one window and ends three windows later. How
    much of it belongs to each of the four?
  - >-
    Give each kernel a thread, which loops over the windows that it touches. The
    overlap of two spans runs from the later start to the earlier end.
  - >-
    Clear `busy` first and add with `atomicAdd`, since many kernels share a
    window. Keep the times in `long long`, and stop at the last window.

mistakes:
  - name: all-to-the-first
    says: >-
      A kernel's whole time goes to the window in which it starts. Share it among
      all the windows that it touches.
    when: {output: unshared}
  - name: plain-addition
    says: >-
      Several threads add to one window at once, and some of the additions are
      lost.
    when: {finding: race}
  - name: past-the-last
    says: >-
      The trace may go on after the last window, and threads reach past the end
      of `busy`.
    when: {finding: out-of-bounds, passes: [short kernels], fails: [trace goes on]}
  - name: narrow-times
    says: >-
      Only large times go wrong. They need 64 bits, and neither an `int` nor a
      `double` holds them to the nanosecond.
    when: {passes: [short kernels, long kernels, trace goes on], fails: [a real clock]}
