// The stride is a whole number of moments, so a thread stays with one card.
__global__ void find_peaks(const int* milliwatts, int* peaks, int n, int cards,
                           int stride) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  if (first >= min(stride, n)) return;
  int peak = 0;
  for (int i = first; i < n; i += stride) peak = max(peak, milliwatts[i]);
  atomicMax(&peaks[first % cards], peak);
}

void peak_power(const int* milliwatts, int* peaks, int moments, int cards) {
  cudaMemset(peaks, 0, cards * sizeof(int));
  const int stride = (moments + 31) / 32 * cards;
  find_peaks<<<(stride + 255) / 256, 256>>>(milliwatts, peaks, moments * cards,
                                            cards, stride);
}
