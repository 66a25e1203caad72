// Modules and libraries from every source, their kernels, and launches.
#include <cuda.h>
#include <nvrtc.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "results.cuh"

extern "C" __global__ void embedded(int* x) { *x = 42; }
// By nvcc's own name for it, this is the fat binary of this file.
extern const unsigned long long own_fat_binary[] asm("fatbinData");

constexpr char source[] = R"(
__constant__ int offset;
extern "C" __global__ void __launch_bounds__(256) reverse(int* values) {
  __shared__ int fixed[8];
  extern __shared__ int staged[];
  if (threadIdx.x < 8) fixed[threadIdx.x] = offset;
  staged[threadIdx.x] = threadIdx.x;
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x] +
                        fixed[threadIdx.x % 8];
})";

std::string compiled(const char* text) {
  nvrtcProgram program = nullptr;
  const char* const options[] = {"-arch=compute_80"};
  size_t size = 0;
  OK(nvrtcCreateProgram(&program, text, "reverse.cu", 0, nullptr, nullptr));
  OK(nvrtcCompileProgram(program, 1, options));
  OK(nvrtcGetPTXSize(program, &size));
  std::string ptx(size, '\0');
  OK(nvrtcGetPTX(program, ptx.data()));
  OK(nvrtcDestroyProgram(&program));
  return ptx;
}

int calls_in(CUmodule module) {
  CUdeviceptr address = 0;
  size_t size = 0;
  OK(cuModuleGetGlobal(&address, &size, module, "calls"));
  EXPECT(size == sizeof(int));
  return int_at(address);
}

void names(CUdeviceptr x) {
  const Appender first;
  const Appender second;
  CUfunction function = nullptr;
  CUmodule module = nullptr;
  CUdeviceptr address = 0;
  unsigned count = 0;
  const char* name = nullptr;
  OK(first(x, 1));
  EXPECT(calls_in(first.module) == 101 && calls_in(second.module) == 100);
  GIVES(CUDA_ERROR_NOT_FOUND,
        cuModuleGetFunction(&function, first.module, "x"));
  FAILS(cuModuleGetFunction(&function, first.module, "calls"));
  GIVES(CUDA_ERROR_NOT_FOUND,
        cuModuleGetGlobal(&address, nullptr, first.module, "x"));
  FAILS(cuModuleGetGlobal(&address, nullptr, first.module, "append"));
  OK(cuModuleGetFunctionCount(&count, first.module));
  OK(cuModuleEnumerateFunctions(&function, 1, first.module));
  OK(cuFuncGetName(&name, function));
  OK(cuFuncGetModule(&module, function));
  EXPECT(count == 1 && std::strcmp(name, "append") == 0);
  EXPECT(module == first.module);
  OK(cuModuleUnload(first.module));
  OK(cuModuleUnload(second.module));
}

void bad_images() {
  CUmodule module = nullptr;
  GIVES(CUDA_ERROR_FILE_NOT_FOUND, cuModuleLoad(&module, "no such file.ptx"));
  GIVES(CUDA_ERROR_INVALID_VALUE, cuModuleLoadData(&module, nullptr));
  FAILS(cuModuleLoadData(&module, "__global__ void kernel() {}"));
  for (const char* const word : {"[digit];", "%r<3>", "mad.lo"}) {
    std::string damaged = append_ptx;
    damaged.replace(damaged.find(word), std::strlen(word), "oops");
    char log[256] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER,
                              CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void* values[] = {log, reinterpret_cast<void*>(sizeof log)};
    GIVES(CUDA_ERROR_INVALID_PTX,
          cuModuleLoadDataEx(&module, damaged.c_str(), 2, options, values));
    EXPECT(std::strstr(log, "line") != nullptr);
    EXPECT(reinterpret_cast<size_t>(values[1]) <= sizeof log);
  }
}

void files_and_fat_binaries(CUdeviceptr x) {
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  char path[] = "/tmp/warpbook-module-XXXXXX";
  const int file = mkstemp(path);
  EXPECT(write(file, append_ptx, sizeof append_ptx - 1) > 0);
  close(file);
  GIVES(CUDA_SUCCESS, cuModuleLoad(&module, path));
  unlink(path);
  EXPECT(calls_in(module) == 100);

  void* arguments[] = {&x};
  GIVES(CUDA_SUCCESS, cuModuleLoadFatBinary(&module, own_fat_binary));
  OK(cuModuleGetFunction(&function, module, "embedded"));
  OK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments,
                    nullptr));
  EXPECT(int_at(x) == 42);
}

void launches(CUdeviceptr x) {
  const Appender append;
  const CUfunction kernel = append.function;
  struct {
    int digit;
    CUdeviceptr x;
  } packed = {1, x};
  size_t size = sizeof packed;
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed,
                   CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  void* list[] = {&packed.digit, &packed.x};
  OK(cuMemsetD32(x, 0, 1));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  packed.digit = 2;
  OK(cuLaunchCooperativeKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, list));
  packed.digit = 3;
  const CUlaunchConfig shape{1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, 0};
  OK(cuLaunchKernelEx(&shape, kernel, list, nullptr));
  GIVES(CUDA_ERROR_INVALID_VALUE,
        cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, list, extra));
  GIVES(CUDA_ERROR_INVALID_VALUE,
        cuLaunchKernel(kernel, 1, 1, 1, 2048, 1, 1, 0, nullptr, list, nullptr));
  FAILS(cuLaunchKernel(nullptr, 1, 1, 1, 1, 1, 1, 0, nullptr, list, nullptr));
  GIVES(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE,
        cuLaunchCooperativeKernel(kernel, 60000, 1, 1, 1, 1, 1, 0, 0, list));
  EXPECT(int_at(x) == 123);
}

void libraries(CUdeviceptr x) {
  CUlibrary library = nullptr;
  CUkernel kernel = nullptr;
  CUfunction function = nullptr;
  CUmodule module = nullptr;
  CUcontext further = nullptr;
  OK(cuLibraryLoadData(&library, append_ptx, nullptr, nullptr, 0, nullptr,
                       nullptr, 0));
  GIVES(CUDA_ERROR_NOT_FOUND, cuLibraryGetKernel(&kernel, library, "x"));
  OK(cuLibraryGetKernel(&kernel, library, "append"));
  OK(cuKernelGetFunction(&function, kernel));
  int digit = 4;
  void* list[] = {&digit, &x};
  for (const CUfunction it : {function, reinterpret_cast<CUfunction>(kernel)})
    OK(cuLaunchKernel(it, 1, 1, 1, 1, 1, 1, 0, nullptr, list, nullptr));
  OK(cuLibraryGetModule(&module, library));
  EXPECT(calls_in(module) == 102);
  GIVES(CUDA_ERROR_NOT_PERMITTED, cuModuleUnload(module));

  CUdeviceptr calls = 0;
  FAILS(cuLibraryGetGlobal(&calls, nullptr, library, "x"));
  FAILS(cuLibraryGetGlobal(&calls, nullptr, library, "append"));
  OK(create_context(&further));
  OK(cuLibraryGetGlobal(&calls, nullptr, library, "calls"));
  EXPECT(int_at(calls) == 100);
  OK(cuCtxDestroy(further));
  EXPECT(calls_in(module) == 102);
  OK(cuLibraryUnload(library));
}

void compiled_while_running() {
  constexpr int threads = 256;
  constexpr int shared_bytes = 64 << 10;
  CUmodule module = nullptr;
  CUfunction reverse = nullptr;
  CUdeviceptr offset = 0;
  CUdeviceptr values = 0;
  int number = 0;
  int blocks = 0;
  OK(cuModuleLoadData(&module, compiled(source).c_str()));
  OK(cuModuleGetFunction(&reverse, module, "reverse"));
  OK(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, reverse));
  EXPECT(number == 8 * sizeof(int));
  OK(cuOccupancyMaxPotentialBlockSize(&blocks, &number, reverse, nullptr, 0,
                                      0));
  EXPECT(number == threads && blocks > 0);
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, threads, 0));
  EXPECT(blocks == 8);

  OK(cuModuleGetGlobal(&offset, nullptr, module, "offset"));
  OK(cuMemsetD32(offset, 1000, 1));
  OK(cuMemAlloc(&values, threads * sizeof(int)));
  void* list[] = {&values};
  const auto launch = [&] {
    return cuLaunchKernel(reverse, 1, 1, 1, threads, 1, 1, shared_bytes,
                          nullptr, list, nullptr);
  };
  GIVES(CUDA_ERROR_INVALID_VALUE, launch());
  OK(cuFuncSetAttribute(
      reverse, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared_bytes));
  GIVES(CUDA_SUCCESS, launch());
  EXPECT(int_at(values) == 1255 && int_at(values + 255 * sizeof(int)) == 1000);
}

int main() {
  start_primary_context();
  const CUdeviceptr x = new_int(0);
  names(x);
  bad_images();
  files_and_fat_binaries(x);
  launches(x);
  libraries(x);
  compiled_while_running();
  OK(cuDevicePrimaryCtxRelease(0));
  return failures;
}
