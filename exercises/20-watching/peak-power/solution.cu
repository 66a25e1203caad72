constexpr int stretch = 64;  // moments

// Each thread owns one card for one stretch of the log. The stretches go along
// x, in which a grid may be longest.
__global__ void find_peaks(const int* milliwatts, int* peaks, int moments,
                           int cards) {
  const int card = blockIdx.y * blockDim.x + threadIdx.x;
  if (card >= cards) return;
  const int first = blockIdx.x * stretch;
  const int end = min(first + stretch, moments);
  int peak = 0;
  for (int moment = first; moment < end; ++moment) {
    peak = max(peak, milliwatts[moment * cards + card]);
  }
  atomicMax(&peaks[card], peak);
}

void peak_power(const int* milliwatts, int* peaks, int moments, int cards) {
  cudaMemset(peaks, 0, cards * sizeof(int));
  const dim3 grid((moments + stretch - 1) / stretch, (cards + 63) / 64);
  find_peaks<<<grid, 64>>>(milliwatts, peaks, moments, cards);
}
