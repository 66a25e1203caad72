#include "simulator/api/cublas/xt.hpp"

#include <set>
#include <utility>

#include "simulator/api/cublas/own_runtime.hpp"
#include "simulator/device/visible.hpp"

// The tiles and the pinning change only how fast cards are.
// NOLINTNEXTLINE(readability-identifier-naming): cuBLAS declares this name
struct cublasXtContext {
  cublasHandle_t inner = nullptr;
  std::vector<int> devices;
  bool has_chosen = false;  // even if a device of its choice did not exist
  int block_dimension = 1024;
  cublasXtPinnedMemMode_t pinning = CUBLASXT_PINNING_DISABLED;
};

namespace warpbook::api::cublas {
namespace {

std::mutex handles_mutex;

// Never destroyed, since a program's destructors may outlive this library's.
std::set<cublasXtHandle_t>& handles() {
  static auto* const all = new std::set<cublasXtHandle_t>;
  return *all;
}

cublasStatus_t check(
    cublasXtHandle_t handle, bool is_valid = true,
    const char* complaint = "a value is out of range, or a pointer is null") {
  const std::lock_guard lock(handles_mutex);
  if (!handles().contains(handle)) {
    return fail(CUBLAS_STATUS_NOT_INITIALIZED,
                "the handle does not exist, or was destroyed",
                "call cublasXtCreate first, and check that it succeeds");
  }
  return is_valid ? CUBLAS_STATUS_SUCCESS
                  : fail(CUBLAS_STATUS_INVALID_VALUE, complaint);
}

template <typename Steps>
cublasStatus_t if_valid(cublasXtHandle_t handle, bool is_valid,
                        const Steps& steps,
                        const char* name = __builtin_FUNCTION()) {
  const Entry entry(name);
  const cublasStatus_t status = check(handle, is_valid);
  if (status == CUBLAS_STATUS_SUCCESS) steps();
  return status;
}

bool is_device(int device) { return device >= 0 && device < visible_count(); }

// Its own streams follow the default stream of each device that it uses.
bool await_default_streams(const cublasXtContext& context) {
  const OwnRuntime runtime(CUBLAS_STATUS_EXECUTION_FAILED);
  return answer_anyway([&] {
           for (const int device : context.devices)
             Stream::legacy(system().device(device)).synchronize();
         }) == cudaSuccess;
}

}  // namespace

cublasStatus_t enter_xt(const char* function, cublasXtHandle_t handle,
                        cudaDataType type,
                        const std::function<void(const Call&)>& routine) {
  const Entry entry(function);
  if (const cublasStatus_t status = check(handle)) return status;
  if (handle->devices.empty()) {
    return fail(CUBLAS_STATUS_NOT_INITIALIZED, "the handle has no devices",
                "call cublasXtDeviceSelect once, after cublasXtCreate");
  }
  if (!await_default_streams(*handle)) return CUBLAS_STATUS_EXECUTION_FAILED;
  Call call(function, handle->inner, type);
  call.takes_host_memory = true;
  return call.enter([&] { routine(call); });
}

// NOLINTBEGIN(readability-identifier-naming): they are cuBLAS's names

WARPBOOK_EXPORT cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle) {
  const Entry entry;
  if (handle == nullptr)
    return fail(CUBLAS_STATUS_INVALID_VALUE, "the pointer is null");
  auto made = std::make_unique<cublasXtContext>();
  if (const cublasStatus_t status = cublasCreate(&made->inner)) return status;
  const std::lock_guard lock(handles_mutex);
  handles().insert(*handle = made.release());
  return CUBLAS_STATUS_SUCCESS;
}

WARPBOOK_EXPORT cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return if_valid(handle, true, [&] {
    const std::unique_ptr<cublasXtContext> ended(handle);
    cublasDestroy(handle->inner);
    const std::lock_guard lock(handles_mutex);
    handles().erase(handle);
  });
}

WARPBOOK_EXPORT cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle,
                                                    int count, int* devices) {
  const Entry entry;
  if (const cublasStatus_t status =
          check(handle, count > 0 && devices != nullptr, "the list is empty"))
    return status;
  if (std::exchange(handle->has_chosen, true)) {
    return fail(CUBLAS_STATUS_INVALID_VALUE,
                "this was called for the handle before",
                "a handle has one try: destroy it, and create another");
  }
  if (!std::all_of(devices, devices + count, is_device)) {
    return fail(CUBLAS_STATUS_INTERNAL_ERROR,
                "one of the list's devices does not exist",
                "cudaGetDeviceCount says how many there are");
  }
  handle->devices.assign(devices, devices + count);
  return CUBLAS_STATUS_SUCCESS;
}

WARPBOOK_EXPORT cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle,
                                                   int side) {
  return if_valid(handle, side > 0, [&] { handle->block_dimension = side; });
}

WARPBOOK_EXPORT cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle,
                                                   int* side) {
  return if_valid(handle, side != nullptr,
                  [&] { *side = handle->block_dimension; });
}

WARPBOOK_EXPORT cublasStatus_t cublasXtSetPinningMemMode(
    cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode) {
  return if_valid(handle, static_cast<unsigned>(mode) <= 1,
                  [&] { handle->pinning = mode; });
}

WARPBOOK_EXPORT cublasStatus_t cublasXtGetPinningMemMode(
    cublasXtHandle_t handle, cublasXtPinnedMemMode_t* mode) {
  return if_valid(handle, mode != nullptr, [&] { *mode = handle->pinning; });
}

// NOLINTEND(readability-identifier-naming)

}  // namespace warpbook::api::cublas
