// Each thread owns one window, and finds its first kernel by bisection.
__global__ void gather(const long long* starts, const long long* ends, int n,
                       long long origin, int window, int* busy, int windows) {
  const int w = blockIdx.x * blockDim.x + threadIdx.x;
  if (w >= windows) return;
  const long long from = origin + 1LL * w * window, to = from + window;
  int low = 0, high = n;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (ends[middle] <= from) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  int total = 0;
  for (int i = low; i < n && starts[i] < to; ++i) {
    total += min(ends[i], to) - max(starts[i], from);
  }
  busy[w] = total;
}

void busy_times(const long long* starts, const long long* ends, int n,
                long long origin, int window, int* busy, int windows) {
  gather<<<(windows + 255) / 256, 256>>>(starts, ends, n, origin, window, busy,
                                         windows);
}
