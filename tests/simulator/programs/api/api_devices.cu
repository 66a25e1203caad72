// Error texts, the last error, devices, their attributes and their limits.
#include <cstring>
#include <thread>

#include "api/answers.cuh"

// Their header, cuda_profiler_api.h, is a package that a toolkit may lack.
extern "C" cudaError_t cudaProfilerStart();
extern "C" cudaError_t cudaProfilerStop();

void texts() {
  for (int code = 0; code <= 10000; ++code) {
    const auto error = static_cast<cudaError_t>(code);
    const char* name = cudaGetErrorName(error);
    if (code == 10 || std::strncmp(name, "cuda", 4) == 0)
      std::printf("%d %s: %s\n", code, name, cudaGetErrorString(error));
  }
}

void last_error() {
  cudaSetDevice(-1);
  std::thread([] { VALUE(cudaPeekAtLastError()); }).join();
  VALUE(cudaDeviceSynchronize());
  VALUE(cudaPeekAtLastError());
  VALUE(cudaMalloc(nullptr, 1));
  VALUE(cudaGetLastError());
  VALUE(cudaGetLastError());
}

void devices() {
  int n = 0;
  unsigned flags = 0;
  cudaDeviceProp p{};
  char bus[32];
  ANSWER(cudaGetDeviceCount(nullptr));
  ANSWER(cudaGetDevice(nullptr));
  ANSWER(cudaSetDevice(99));
  ANSWER(cudaInitDevice(99, 0, 0));
  ANSWER(cudaInitDevice(0, 0, 0));
  ANSWER(cudaGetDeviceProperties(&p, 99));
  ANSWER(cudaGetDeviceProperties(nullptr, 0));
  ANSWER(cudaChooseDevice(&n, &p));
  ANSWER(cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 99));
  ANSWER(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
  ANSWER(cudaDeviceGetAttribute(&n, cudaDeviceAttr(0), 0));
  ANSWER(cudaDeviceGetAttribute(&n, cudaDeviceAttr(255), 0));
  ANSWER(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  ANSWER(cudaDeviceGetByPCIBusId(&n, bus));
  ANSWER(cudaDeviceGetByPCIBusId(&n, "nonsense"));
  ANSWER(cudaDeviceCanAccessPeer(&n, 0, 0));
  VALUE(n);
  ANSWER(cudaDeviceCanAccessPeer(&n, 0, 99));
  ANSWER(cudaDeviceEnablePeerAccess(0, 0));
  ANSWER(cudaDeviceEnablePeerAccess(99, 0));
  ANSWER(cudaDeviceDisablePeerAccess(0));
  ANSWER(cudaDeviceGetP2PAttribute(&n, cudaDevP2PAttrAccessSupported, 0, 0));
  ANSWER(cudaGetDeviceFlags(&flags));
  VALUE(flags);
  ANSWER(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  ANSWER(cudaGetDeviceFlags(&flags));
  VALUE(flags);
  ANSWER(cudaSetDeviceFlags(3));
  ANSWER(cudaSetDeviceFlags(0x1000));
  cudaFuncCache cache{};
  ANSWER(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  ANSWER(cudaDeviceGetCacheConfig(&cache));
  VALUE(cache);
  ANSWER(cudaProfilerStart());
  ANSWER(cudaProfilerStop());

  // Those that an A100 and an H100 have in common.
  for (const int attribute : {1,  2,  3,  4,  5,  6,  7,  8,   9,   10, 11, 12,
                              14, 15, 18, 19, 20, 31, 39, 41,  51,  78, 79, 80,
                              82, 83, 89, 90, 91, 95, 99, 106, 111, 115}) {
    cudaDeviceGetAttribute(&n, cudaDeviceAttr(attribute), 0);
    std::printf("attribute %d = %d\n", attribute, n);
  }
  cudaGetDeviceProperties(&p, 0);
  VALUE(p.sharedMemPerBlock);
  VALUE(p.maxThreadsDim[2]);
  VALUE(p.maxGridSize[0]);
  VALUE(p.totalConstMem);
  VALUE(p.regsPerMultiprocessor);
  VALUE(p.reservedSharedMemPerBlock);
}

long long limit(cudaLimit which) {
  std::size_t value = 0;
  const cudaError_t answer = cudaDeviceGetLimit(&value, which);
  return answer == cudaSuccess ? static_cast<long long>(value) : -answer;
}

__global__ void speak() { printf("the kernel speaks\n"); }
__device__ int variable = 7;

void limits_and_reset() {
  VALUE(limit(cudaLimitStackSize));
  VALUE(limit(cudaLimitMallocHeapSize));
  VALUE(limit(cudaLimitDevRuntimePendingLaunchCount));
  VALUE(limit(cudaLimitMaxL2FetchGranularity));
  VALUE(limit(cudaLimit(99)));
  ANSWER(cudaDeviceSetLimit(cudaLimitStackSize, 4001));
  VALUE(limit(cudaLimitStackSize));
  ANSWER(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
  ANSWER(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  VALUE(limit(cudaLimitMallocHeapSize));
  ANSWER(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20));
  VALUE(limit(cudaLimitPrintfFifoSize));
  speak<<<1, 1>>>();
  ANSWER(cudaDeviceSynchronize());
  ANSWER(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 32 << 20));

  int n = 9;
  int* x = zeros<int>(1);
  cudaMemcpyToSymbol(variable, &n, sizeof n);
  speak<<<1, 1>>>();
  ANSWER(cudaDeviceReset());
  ANSWER(cudaFree(x));
  VALUE(limit(cudaLimitStackSize));
  ANSWER(cudaMemcpyFromSymbol(&n, variable, sizeof n));
  VALUE(n);
}

int main() {
  texts();
  last_error();
  devices();
  limits_and_reset();
}
