// Each thread owns one card.
__global__ void find_peaks(const int* milliwatts, int* peaks, int moments,
                           int cards) {
  const int card = blockIdx.x * blockDim.x + threadIdx.x;
  if (card >= cards) return;
  int peak = 0;
  for (int moment = 0; moment < moments; ++moment) {
    peak = max(peak, milliwatts[moment * cards + card]);
  }
  peaks[card] = peak;
}

void peak_power(const int* milliwatts, int* peaks, int moments, int cards) {
  find_peaks<<<(cards + 63) / 64, 64>>>(milliwatts, peaks, moments, cards);
}
