version: 1
title: Upside down
sort: debug
level: 1
order: 1
signature: >-
  void flip_rows(unsigned char* pixels, int width, int height)

marks: {answers: 70, findings: 30}
forbids: [cub, cublas, thrust]
parallelism: {threads: 256, blocks: 2}

cases:
  - {name: one row, width: 8, height: 1}
  - {name: two rows, width: 4, height: 2}
  - {name: even height, width: 100, height: 30}
  - {name: odd height, width: 64, height: 9}
  - {name: padded rows, width: 33, height: 10}
  - {name: one column, width: 1, height: 301}
  - {name: large, width: 203, height: 101, measured: true}

hints:
  - >-
    There are two bugs. For the first, follow a picture of two rows: which
    threads touch its first byte?
  - >-
    A row of 33 pixels has 99 bytes. Where does the second row begin?
  - >-
    Only the first `height / 2` rows need threads. Rows begin
    `(3 * width + 3) / 4 * 4` bytes apart, but only `3 * width` bytes of each
    may change.

mistakes:
  - name: swaps-twice
    says: >-
      Two threads exchange the same two bytes, one from each end. Give threads
      to only half of the rows.
    when: {finding: race}
  - name: no-padding
    says: >-
      The rows are taken to follow each other without gaps, but each begins at a
      multiple of four bytes.
    when: {output: packed}
  - name: moves-the-padding
    says: >-
      The pixels are right, but the bytes between the rows have moved with them.
    when: {output: padding}
