// Each thread owns one byte of a row, and its partner in the opposite row.
__global__ void flip(unsigned char* pixels, int length, int pitch, int height) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = i / length, byte = i % length;
  if (row >= height / 2) return;
  unsigned char* own = pixels + row * pitch + byte;
  unsigned char* opposite = pixels + (height - 1 - row) * pitch + byte;
  const unsigned char kept = *own;
  *own = *opposite;
  *opposite = kept;
}

void flip_rows(unsigned char* pixels, int width, int height) {
  const int length = 3 * width;
  const int pitch = (length + 3) / 4 * 4;
  const int threads = length * (height / 2);
  if (threads == 0) return;
  flip<<<(threads + 255) / 256, 256>>>(pixels, length, pitch, height);
}
