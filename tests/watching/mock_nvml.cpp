// Stands in for NVML. The gauges answer with the status that GAUGES holds.
#include <nvml.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

template <class T>
nvmlReturn_t gauge(T* place, T value) {
  const char* setting = std::getenv("GAUGES");
  const int status = setting == nullptr ? 0 : std::stoi(setting);
  if (status == 0) *place = value;
  return static_cast<nvmlReturn_t>(status);
}

nvmlReturn_t say(char* text, unsigned length, const char* words) {
  std::snprintf(text, length, "%s", words);
  return NVML_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-*): NVML chose the names.
nvmlReturn_t nvmlInit() { return NVML_SUCCESS; }
nvmlReturn_t nvmlShutdown() { return NVML_SUCCESS; }
const char* nvmlErrorString(nvmlReturn_t) { return "GPU is lost"; }
nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* address, nvmlDevice_t*) {
  return std::string(address).ends_with(".0") ? NVML_SUCCESS
                                              : NVML_ERROR_NOT_FOUND;
}
nvmlReturn_t nvmlSystemGetDriverVersion(char* text, unsigned length) {
  return say(text, length, "555.42");
}
nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) {
  *version = 12050;
  return NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t, char* text, unsigned length) {
  return say(text, length, "Mock");
}
nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t, unsigned* milliwatts) {
  return gauge(milliwatts, 31'200U);
}
nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t, unsigned* limit) {
  return gauge(limit, 70'000U);
}
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t, nvmlClockType_t clock,
                                    unsigned* mhz) {
  return gauge(mhz, clock == NVML_CLOCK_SM ? 300U : 405U);
}
nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t, nvmlClockType_t clock,
                                       unsigned* mhz) {
  return gauge(mhz, clock == NVML_CLOCK_SM ? 1590U : 5001U);
}
nvmlReturn_t nvmlDeviceGetEccMode(nvmlDevice_t, nvmlEnableState_t* now,
                                  nvmlEnableState_t* pending) {
  *pending = NVML_FEATURE_DISABLED;
  return gauge(now, NVML_FEATURE_ENABLED);
}
nvmlReturn_t nvmlDeviceGetTotalEccErrors(nvmlDevice_t,
                                         nvmlMemoryErrorType_t type,
                                         nvmlEccCounterType_t,
                                         unsigned long long* count) {
  return gauge(count, type == NVML_MEMORY_ERROR_TYPE_CORRECTED ? 7ULL : 1ULL);
}
nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t, nvmlMemory_v2_t* memory) {
  if (memory->version != nvmlMemory_v2) return NVML_ERROR_INVALID_ARGUMENT;
  const char* used_mib = std::getenv("USED_MIB");
  return gauge(&memory->used,
               std::stoull(used_mib == nullptr ? "900" : used_mib) << 20);
}
// NOLINTEND(readability-*)
