// Each thread owns every 2048th moment of one card.
__global__ void find_peaks(const int* milliwatts, int* peaks, int moments,
                           int cards) {
  const int card = blockIdx.x;
  int peak = 0;
  for (int moment = blockIdx.y * 256 + threadIdx.x; moment < moments;
       moment += 2048) {
    peak = max(peak, milliwatts[moment * cards + card]);
  }
  if (peak > 0) atomicMax(&peaks[card], peak);
}

void peak_power(const int* milliwatts, int* peaks, int moments, int cards) {
  cudaMemset(peaks, 0, cards * sizeof(int));
  find_peaks<<<dim3(cards, 8), 256>>>(milliwatts, peaks, moments, cards);
}
