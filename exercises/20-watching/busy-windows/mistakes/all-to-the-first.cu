// Each thread owns one kernel of the trace.
__global__ void share_out(const long long* starts, const long long* ends, int n,
                          long long origin, int window, int* busy,
                          int windows) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const long long start = starts[i] - origin;
  const long long end = ends[i] - origin;
  const long long w = start / window;
  if (w < windows) atomicAdd(&busy[w], int(end - start));
}

void busy_times(const long long* starts, const long long* ends, int n,
                long long origin, int window, int* busy, int windows) {
  cudaMemset(busy, 0, windows * sizeof(int));
  if (n == 0) return;
  share_out<<<(n + 255) / 256, 256>>>(starts, ends, n, origin, window, busy,
                                      windows);
}
