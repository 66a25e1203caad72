// A kernel writes points into a buffer of OpenGL's, and OpenGL draws them.
#define GL_GLEXT_PROTOTYPES  // declares what came after OpenGL 1.3
#include <GL/gl.h>
#include <cuda_gl_interop.h>
#include <warpbook/warpbook.hpp>

#include <cstdio>
#include <vector>

#include "headless.hpp"

constexpr int width = 64, height = 9, frames = 20;

// The path of a bouncing ball, which moves along by a column in each frame.
__host__ __device__ int row_of(int column, int frame) {
  const int t = (column + frame) % 24;
  return t * (24 - t) / 17;
}

// Each thread owns a column, and puts its point in the middle of a pixel. For
// OpenGL a picture runs from -1 to 1, rightwards and upwards.
__global__ void place_points(float2* points, int frame) {
  const int column = threadIdx.x;
  points[column] = make_float2((2 * column + 1.0f) / width - 1,
                               (2 * row_of(column, frame) + 1.0f) / height - 1);
}

// region: frame
void draw_frame(cudaGraphicsResource_t shared, int frame) {
  void* points = nullptr;
  std::size_t bytes = 0;
  CUDA_CHECK(cudaGraphicsMapResources(1, &shared));
  CUDA_CHECK(cudaGraphicsResourceGetMappedPointer(&points, &bytes, shared));
  place_points<<<1, width>>>(static_cast<float2*>(points), frame);
  LAUNCH_CHECK();
  CUDA_CHECK(cudaGraphicsUnmapResources(1, &shared));

  glClear(GL_COLOR_BUFFER_BIT);
  glDrawArrays(GL_POINTS, 0, width);
}
// end region

// Fetches the picture, whose bottom row comes first, and checks every pixel.
std::vector<unsigned char> checked_picture(int frame) {
  std::vector<unsigned char> pixels(width * height), expected(width * height);
  glReadPixels(0, 0, width, height, GL_RED, GL_UNSIGNED_BYTE, pixels.data());
  warpbook::expect(glGetError() == GL_NO_ERROR, "OpenGL reports no error");
  for (int column = 0; column < width; ++column) {
    expected[row_of(column, frame) * width + column] = 255;
  }
  warpbook::expect_equal(pixels, expected, "the picture");
  return pixels;
}

int main(int argc, char** argv) {
  warpbook::start(argc, argv, "Draws a kernel's points with OpenGL.");
  const Canvas canvas(0, width, height);

  // region: share
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, width * sizeof(float2), nullptr,
               GL_DYNAMIC_DRAW);

  cudaGraphicsResource_t shared = nullptr;
  CUDA_CHECK(cudaGraphicsGLRegisterBuffer(
      &shared, buffer, cudaGraphicsRegisterFlagsWriteDiscard));
  // end region
  glVertexPointer(2, GL_FLOAT, 0, nullptr);  // the buffer holds pairs of floats
  glEnableClientState(GL_VERTEX_ARRAY);

  std::vector<unsigned char> pixels;
  for (int frame = 0; frame < frames; ++frame) {
    draw_frame(shared, frame);
    pixels = checked_picture(frame);
  }
  CUDA_CHECK(cudaGraphicsUnregisterResource(shared));
  glDeleteBuffers(1, &buffer);

  for (int row = height - 1; row >= 0; --row) {
    for (int column = 0; column < width; ++column) {
      std::putchar(pixels[row * width + column] != 0 ? 'o' : '.');
    }
    std::putchar('\n');
  }
  std::printf("Every pixel of %d frames is right.\n", frames);
}
