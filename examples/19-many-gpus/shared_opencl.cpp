// The same question in OpenCL: can several ranks use one device at once?
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <warpbook/compare.hpp>
#include <warpbook/data.hpp>
#include <warpbook/gpu.hpp>
#include <warpbook/options.hpp>

#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "admission.hpp"

namespace {

void check(cl_int status, const std::string& action) {
  warpbook::expect(
      status == CL_SUCCESS,
      "OpenCL can " + action + ", but it gave error " + std::to_string(status));
}

// The first GPU of any platform, or else the first device of any sort.
cl_device_id find_device() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) count = 0;
  std::vector<cl_platform_id> platforms(count);
  if (count > 0) {
    check(clGetPlatformIDs(count, platforms.data(), nullptr), "list platforms");
  }
  const std::array<cl_device_type, 2> types = {CL_DEVICE_TYPE_GPU,
                                               CL_DEVICE_TYPE_ALL};
  for (const cl_device_type type : types) {
    for (cl_platform_id platform : platforms) {
      cl_device_id device = nullptr;
      if (clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS) {
        return device;
      }
    }
  }
  warpbook::skip("OpenCL has no device: install pocl-opencl-icd.");
}

bool is_gpu(cl_device_id device) {
  cl_device_type type = 0;
  check(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr),
        "describe the device");
  return (type & CL_DEVICE_TYPE_GPU) != 0;
}

cl_kernel build_kernel(cl_context context, cl_device_id device) {
  const char* source =
      "kernel void double_each(global float* x) { x[get_global_id(0)] *= 2; }";
  cl_int status = CL_SUCCESS;
  cl_program program =
      clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  check(status, "take the source");
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr), "build it");
  cl_kernel kernel = clCreateKernel(program, "double_each", &status);
  check(status, "find the kernel");
  clReleaseProgram(program);  // the kernel keeps what it needs
  return kernel;
}

bool doubles_rightly(cl_context context, cl_device_id device, int seed) {
  const std::size_t n = 1000;
  const std::size_t bytes = n * sizeof(float);
  std::vector<float> values =
      warpbook::random_floats(n, static_cast<unsigned>(seed));
  cl_int status = CL_SUCCESS;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "make a queue");
  cl_mem array = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes,
                                values.data(), &status);
  check(status, "make a buffer");
  cl_kernel kernel = build_kernel(context, device);

  std::vector<float> results(n);
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<void*>(&array)),
        "pass the buffer");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &n, nullptr, 0,
                               nullptr, nullptr),
        "launch the kernel");
  check(clEnqueueReadBuffer(queue, array, CL_TRUE, 0, bytes, results.data(), 0,
                            nullptr, nullptr),
        "read the buffer");
  clReleaseKernel(kernel);
  clReleaseMemObject(array);
  clReleaseCommandQueue(queue);

  for (float& value : values) value *= 2;
  return results == values;
}

}  // namespace

int main(int argc, char** argv) {
  warpbook::Options("Puts every rank on one OpenCL device.").parse(argc, argv);
  cl_device_id device = find_device();
  int rank = 0;
  int ranks = 0;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  // region: try
  cl_context context =
      clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  const bool is_in = context != nullptr;
  const int admitted = count_ranks(is_in);
  int right = 0;
  for (int turn = 0; turn < ranks; ++turn) {
    right += count_ranks(turn == rank && is_in &&
                         doubles_rightly(context, device, rank + 1));
  }
  // end region
  if (is_in) clReleaseContext(context);

  if (rank == 0) {
    std::printf("The OpenCL device is %s.\n",
                is_gpu(device) ? "a GPU" : "not a GPU");
    print_admission(admitted, right);
  }
  MPI_Finalize();
  if (admitted == 0) warpbook::skip("The OpenCL device admits no process.");
  warpbook::expect(right == admitted, "every rank that got in is right");
}
