// Asks NVML about the driver and the card. It only reads, and sets nothing.
#include <warpbook/warpbook.hpp>

#include <cstdio>
#include <string>

#include "nvml.hpp"

void print_names(nvmlDevice_t card) {
  char driver[NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE];
  char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
  int cuda = 0;
  nvml_check(NVML(nvmlSystemGetDriverVersion)(driver, sizeof driver));
  nvml_check(NVML(nvmlSystemGetCudaDriverVersion)(&cuda));
  nvml_check(NVML(nvmlDeviceGetName)(card, name, sizeof name));
  std::printf("Driver: %s, for CUDA up to %d.%d\nCard:   %s\n", driver,
              cuda / 1000, cuda % 1000 / 10, name);
}

// region: power
void print_power(nvmlDevice_t card) {
  unsigned now = 0, limit = 0;  // in milliwatts
  if (answered(NVML(nvmlDeviceGetPowerUsage)(card, &now)) &&
      answered(NVML(nvmlDeviceGetEnforcedPowerLimit)(card, &limit))) {
    std::printf("Power:  %u W of %u W\n", now / 1000, limit / 1000);
  } else {
    std::printf("Power:  not reported\n");
  }
}
// end region

void print_clock(nvmlDevice_t card, nvmlClockType_t clock, const char* whose) {
  unsigned now = 0, most = 0;
  if (answered(NVML(nvmlDeviceGetClockInfo)(card, clock, &now)) &&
      answered(NVML(nvmlDeviceGetMaxClockInfo)(card, clock, &most))) {
    std::printf("Clock:  %u MHz of %u MHz for the %s\n", now, most, whose);
  } else {
    std::printf("Clock:  not reported for the %s\n", whose);
  }
}

// The errors of that type since the driver was loaded.
std::string ecc_errors(nvmlDevice_t card, nvmlMemoryErrorType_t type) {
  unsigned long long count = 0;
  const nvmlReturn_t status =
      NVML(nvmlDeviceGetTotalEccErrors)(card, type, NVML_VOLATILE_ECC, &count);
  return answered(status) ? std::to_string(count) : "unknown";
}

void print_ecc(nvmlDevice_t card) {
  nvmlEnableState_t now, after_reboot;
  if (!answered(NVML(nvmlDeviceGetEccMode)(card, &now, &after_reboot))) {
    std::printf("ECC:    not reported\n");
  } else if (now == NVML_FEATURE_DISABLED) {
    std::printf("ECC:    off\n");
  } else {
    std::printf("ECC:    on; errors corrected: %s, not corrected: %s\n",
                ecc_errors(card, NVML_MEMORY_ERROR_TYPE_CORRECTED).c_str(),
                ecc_errors(card, NVML_MEMORY_ERROR_TYPE_UNCORRECTED).c_str());
  }
}

// Adds a row to the table, and checks that NVML sees the program's arrays.
void add_memory(nvmlDevice_t card, const char* moment, std::size_t ours,
                warpbook::Table& table) {
  nvmlMemory_v2_t memory = {};
  memory.version = nvmlMemory_v2;
  if (!answered(NVML(nvmlDeviceGetMemoryInfo_v2)(card, &memory))) {
    table.add({moment, "unknown", "unknown", "unknown"});
    return;
  }
  warpbook::expect(memory.used >= ours, "NVML counts our arrays as used");
  table.add(
      {moment, memory.reserved >> 20, memory.used >> 20, memory.free >> 20});
}

int main(int argc, char** argv) {
  warpbook::start(argc, argv, "Prints what NVML knows about the card.");
  const nvmlDevice_t card = open_card();
  print_names(card);
  print_power(card);
  print_clock(card, NVML_CLOCK_SM, "multiprocessors");
  print_clock(card, NVML_CLOCK_MEM, "memory");
  print_ecc(card);

  warpbook::Table table("card_memory",
                        {"holding", "reserved_mib", "used_mib", "free_mib"});
  add_memory(card, "nothing", 0, table);
  const warpbook::DeviceBuffer<char> byte(1);
  add_memory(card, "one byte", byte.bytes(), table);
  const warpbook::DeviceBuffer<char> array(256 << 20);
  add_memory(card, "256 MiB more", array.bytes(), table);
  std::printf("\n");
  table.print();
  nvml_check(NVML(nvmlShutdown)());
}
