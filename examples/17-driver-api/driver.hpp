// The driver's functions that this chapter uses, and a checked way to call
// them. Nothing here needs a library of CUDA's to link.
#pragma once

#include "loader.hpp"

// region: table
#define DRIVER_FUNCTION(name, version) \
  PFN_##name##_v##version name =       \
      reinterpret_cast<PFN_##name##_v##version>(find_function(#name, version))

struct Driver {
  DRIVER_FUNCTION(cuInit, 2000);
  DRIVER_FUNCTION(cuMemAlloc, 3020);
  DRIVER_FUNCTION(cuCtxCreate, 3020);
  // end region
  DRIVER_FUNCTION(cuCtxDestroy, 4000);
  DRIVER_FUNCTION(cuCtxGetCurrent, 4000);
  DRIVER_FUNCTION(cuCtxPopCurrent, 4000);
  DRIVER_FUNCTION(cuCtxPushCurrent, 4000);
  DRIVER_FUNCTION(cuCtxSetCurrent, 4000);
  DRIVER_FUNCTION(cuCtxSynchronize, 2000);
  DRIVER_FUNCTION(cuDeviceGet, 2000);
  DRIVER_FUNCTION(cuDeviceGetAttribute, 2000);
  DRIVER_FUNCTION(cuDeviceGetName, 2000);
  DRIVER_FUNCTION(cuDevicePrimaryCtxGetState, 7000);
  DRIVER_FUNCTION(cuDevicePrimaryCtxRelease, 11000);
  DRIVER_FUNCTION(cuDevicePrimaryCtxRetain, 7000);
  DRIVER_FUNCTION(cuDevicePrimaryCtxSetFlags, 11000);
  DRIVER_FUNCTION(cuDriverGetVersion, 2020);
  DRIVER_FUNCTION(cuGetErrorName, 6000);
  DRIVER_FUNCTION(cuGetErrorString, 6000);
  DRIVER_FUNCTION(cuLaunchKernel, 4000);
  DRIVER_FUNCTION(cuMemFree, 3020);
  DRIVER_FUNCTION(cuMemGetInfo, 3020);
  DRIVER_FUNCTION(cuMemcpyDtoH, 3020);
  DRIVER_FUNCTION(cuMemcpyHtoD, 3020);
  DRIVER_FUNCTION(cuMemsetD32, 3020);
  DRIVER_FUNCTION(cuModuleGetFunction, 2000);
  DRIVER_FUNCTION(cuModuleGetGlobal, 3020);
  DRIVER_FUNCTION(cuModuleLoadDataEx, 2010);
  DRIVER_FUNCTION(cuModuleUnload, 2000);
};

// The first call loads the driver, or ends the program and says why it cannot.
inline const Driver& driver() {
  static const Driver functions;
  return functions;
}

inline void check_driver(CUresult status, const char* call, const char* file,
                         int line) {
  if (status == CUDA_SUCCESS) return;
  const char* name = nullptr;
  const char* meaning = nullptr;
  driver().cuGetErrorName(status, &name);
  driver().cuGetErrorString(status, &meaning);
  give_up(std::string(file) + ":" + std::to_string(line) + ": " + call +
          " failed\n  " + (name != nullptr ? name : std::to_string(status)) +
          ": " + (meaning != nullptr ? meaning : "an unknown error"));
}

#define DRIVER_CHECK(call) \
  check_driver(driver().call, #call, __FILE__, __LINE__)

// Starts the driver, and returns the first GPU.
inline CUdevice first_device() {
  const CUresult started = driver().cuInit(0);
  if (started == CUDA_ERROR_NO_DEVICE) {
    give_up(
        "The driver sees no GPU: check that the machine has one, and that\n"
        "CUDA_VISIBLE_DEVICES does not hide it.",
        no_gpu_status);
  }
  check_driver(started, "cuInit(0)", __FILE__, __LINE__);
  CUdevice device = 0;
  DRIVER_CHECK(cuDeviceGet(&device, 0));
  return device;
}
