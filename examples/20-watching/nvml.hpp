// Calls NVML, which comes with the driver and is opened as the program runs.
#pragma once

#include <dlfcn.h>
#include <nvml.h>

#include <warpbook/check.hpp>
#include <warpbook/compare.hpp>
#include <warpbook/gpu.hpp>

#include <string>

inline void* find_in_nvml(const std::string& name) {
  static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (library == nullptr) {
    warpbook::skip("There is no libnvidia-ml.so.1: install NVIDIA's driver.");
  }
  void* function = dlsym(library, name.c_str());
  if (function == nullptr) {
    warpbook::skip("This NVML has no " + name + ": update the driver.");
  }
  return function;
}

// The header renames some functions, as nvmlInit to nvmlInit_v2. Passing a name
// through a second macro lets that happen before it is put in quotes.
#define QUOTED(name) #name
#define NVML(name) reinterpret_cast<decltype(&name)>(find_in_nvml(QUOTED(name)))

inline void nvml_check(nvmlReturn_t status) {
  if (status == NVML_SUCCESS) return;
  const std::string reason = NVML(nvmlErrorString)(status);
  warpbook::expect(false, "NVML answers, but it says: " + reason);
}

// Whether the card gave an answer. It is no error if it has none, or none that
// this user may see.
// region: answered
inline bool answered(nvmlReturn_t status) {
  if (status == NVML_ERROR_NOT_SUPPORTED) return false;
  if (status == NVML_ERROR_NO_PERMISSION) return false;
  nvml_check(status);
  return true;
}
// end region

// Starts NVML, and finds the card that is CUDA's current device.
// region: find
inline nvmlDevice_t open_card() {
  int device = 0;
  char address[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetPCIBusId(address, sizeof address, device));

  nvmlDevice_t card = nullptr;
  nvml_check(NVML(nvmlInit)());
  nvml_check(NVML(nvmlDeviceGetHandleByPciBusId)(address, &card));
  return card;
}
// end region
