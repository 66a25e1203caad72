// Modules, which belong to one context, and libraries, which serve all.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "simulator/api/driver/call.hpp"
#include "simulator/api/driver/image.hpp"
#include "simulator/api/runtime/kernels.hpp"

namespace warpbook::api {
namespace {

constexpr std::size_t most_names_shown = 8;

// What a CUmodule stands for, or without a context a CUlibrary.
struct Loaded {
  Binary* binary;
  std::optional<int> context;
  bool may_be_unloaded = false;  // a library's module goes with the library
};

// Their addresses are the handles, so none is ever taken out.
struct Handles {
  std::map<std::pair<Binary*, std::optional<int>>, Loaded> by_code;
  std::set<const void*> all;
};

Handles& handles() {
  static auto* const one = new Handles;
  return *one;
}

template <typename Handle>
Handle handle_to(const Loaded& wanted) {
  Loaded& loaded =
      handles()
          .by_code.try_emplace({wanted.binary, wanted.context}, wanted)
          .first->second;
  handles().all.insert(&loaded);
  return reinterpret_cast<Handle>(&loaded);
}

template <typename Handle>
const Loaded& loaded_at(Handle handle) {
  constexpr bool is_module = std::is_same_v<Handle, CUmodule>;
  const auto* const loaded = reinterpret_cast<const Loaded*>(handle);
  if (!handles().all.contains(handle) || loaded->binary->is_closed() ||
      loaded->context.has_value() != is_module ||
      (loaded->context && !system().device(*loaded->context).is_active)) {
    throw unknown_handle(cudaErrorInvalidResourceHandle,
                         is_module ? "module" : "library", handle);
  }
  return *loaded;
}

CUmodule load_module(ptx::Module code) {
  const int context = this_thread.device;
  return handle_to<CUmodule>(
      {&Binary::load(std::move(code), context), context, true});
}

CUlibrary load_library(ptx::Module code) {
  return handle_to<CUlibrary>(
      {&Binary::load(std::move(code), std::nullopt), std::nullopt, true});
}

// Queued launches still need the variables.
void unload(const Loaded& loaded) {
  require(loaded.may_be_unloaded, cudaErrorNotPermitted,
          "the module is a part of a library or of the program",
          "unload a library with cuLibraryUnload");
  for (const Device* user : system().contexts()) {
    if (loaded.context.value_or(user->index) == user->index)
      system().scheduler.wait(system().scheduler.all_of(user->index));
  }
  system().flush_output();
  loaded.binary->close();
  note_destruction(&loaded);
}

[[noreturn]] void refuse_kernel_name(const std::string& name,
                                     std::vector<std::string> kernels) {
  const auto mangled = std::ranges::find_if(kernels, [&](const auto& other) {
    return other.starts_with("_Z") &&
           other.find(std::to_string(name.size()) + name) != std::string::npos;
  });
  const std::string reason = "there is no kernel named " + name;
  if (mangled != kernels.end()) {
    refuse(cudaErrorSymbolNotFound, reason,
           fmt::format("C++ has mangled its name to {}: ask for that, or "
                       "declare the kernel extern \"C\"",
                       *mangled));
  }
  if (kernels.empty()) {
    refuse(cudaErrorSymbolNotFound, reason,
           "the code has no kernels at all; a template needs to be "
           "instantiated, as nvrtcAddNameExpression does");
  }
  const bool has_more = kernels.size() > most_names_shown;
  if (has_more) kernels.resize(most_names_shown);
  refuse(cudaErrorSymbolNotFound, reason,
         fmt::format("the code has {}{}", fmt::join(kernels, ", "),
                     has_more ? " and more" : ""));
}

template <typename Handle>
Handle kernel_in(const Loaded& loaded, const char* name) {
  require(name != nullptr, "the name is a null pointer");
  std::vector<std::string> kernels = loaded.binary->kernels();
  if (std::ranges::count(kernels, name) == 0)
    refuse_kernel_name(name, std::move(kernels));
  return static_cast<Handle>(handle_for({loaded.binary, name, loaded.context}));
}

template <typename Handle>
void list_kernels(const Loaded& loaded, Handle* list, unsigned room) {
  given(list);
  const std::vector<std::string> kernels = loaded.binary->kernels();
  for (std::size_t i = 0; i < room && i < kernels.size(); ++i) {
    list[i] = static_cast<Handle>(
        handle_for({loaded.binary, kernels[i].c_str(), loaded.context}));
  }
}

unsigned count_kernels(const Loaded& loaded) {
  return static_cast<unsigned>(loaded.binary->kernels().size());
}

void give_variable(const Loaded& loaded, const char* name, bool must_be_managed,
                   CUdeviceptr* address, std::size_t* size) {
  require(name != nullptr, "the name is a null pointer");
  require(address != nullptr || size != nullptr,
          "both pointers for the result are null");
  const ptx::Variable* const declared = loaded.binary->find_variable(name);
  if (declared == nullptr &&
      std::ranges::count(loaded.binary->kernels(), name) > 0) {
    refuse(cudaErrorInvalidValue,
           fmt::format("{} is a kernel, not a variable", name),
           "ask cuModuleGetFunction or cuLibraryGetKernel for it");
  }
  if (declared == nullptr || (must_be_managed && !declared->is_managed)) {
    refuse(cudaErrorSymbolNotFound,
           fmt::format("there is no {}variable named {}",
                       must_be_managed ? "managed " : "", name),
           "the name is the PTX's, which is mangled inside a namespace");
  }
  const Variable variable = loaded.binary->variable(
      name, loaded.context.value_or(this_thread.device));
  if (address != nullptr) *address = variable.address;
  if (size != nullptr) *size = variable.size;
}

}  // namespace

WARPBOOK_EXPORT CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return in_context(
      [&] { given(module) = load_module(read_image_file(path)); });
}

WARPBOOK_EXPORT CUresult cuModuleLoadDataEx(CUmodule* module, const void* image,
                                            unsigned count, CUjit_option* names,
                                            void** values) {
  return in_context([&] {
    given(module) = load_module(read_image(image, {count, names, values}));
  });
}

WARPBOOK_EXPORT CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return in_context([&] { given(module) = load_module(read_image(image)); });
}

WARPBOOK_EXPORT CUresult cuModuleLoadFatBinary(CUmodule* module,
                                               const void* image) {
  return in_context([&] { given(module) = load_module(read_image(image)); });
}

WARPBOOK_EXPORT CUresult cuModuleUnload(CUmodule module) {
  return in_context([&] { unload(loaded_at(module)); });
}

WARPBOOK_EXPORT CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode* mode) {
  return anywhere([&] { given(mode) = CU_MODULE_LAZY_LOADING; });
}

WARPBOOK_EXPORT CUresult cuModuleGetFunction(CUfunction* function,
                                             CUmodule module,
                                             const char* name) {
  return in_context([&] {
    given(function) = kernel_in<CUfunction>(loaded_at(module), name);
  });
}

WARPBOOK_EXPORT CUresult cuModuleGetFunctionCount(unsigned* count,
                                                  CUmodule module) {
  return anywhere([&] { given(count) = count_kernels(loaded_at(module)); });
}

WARPBOOK_EXPORT CUresult cuModuleEnumerateFunctions(CUfunction* list,
                                                    unsigned room,
                                                    CUmodule module) {
  return anywhere([&] { list_kernels(loaded_at(module), list, room); });
}

WARPBOOK_EXPORT CUresult cuModuleGetGlobal_v2(CUdeviceptr* address,
                                              std::size_t* size,
                                              CUmodule module,
                                              const char* name) {
  return in_context(
      [&] { give_variable(loaded_at(module), name, false, address, size); });
}

WARPBOOK_EXPORT CUresult cuFuncGetModule(CUmodule* module,
                                         CUfunction function) {
  return in_context([&] {
    const Symbol& kernel = kernel_of(function);
    given(module) = handle_to<CUmodule>(
        {kernel.binary, kernel.context.value_or(this_thread.device)});
  });
}

// The library's own options are hints.
WARPBOOK_EXPORT CUresult
cuLibraryLoadData(CUlibrary* library, const void* image, CUjit_option* names,
                  void** values, unsigned count, CUlibraryOption* /*hints*/,
                  void** /*hint_values*/, unsigned /*hint_count*/) {
  return anywhere([&] {
    given(library) = load_library(read_image(image, {count, names, values}));
  });
}

WARPBOOK_EXPORT CUresult
cuLibraryLoadFromFile(CUlibrary* library, const char* path, CUjit_option* names,
                      void** values, unsigned count, CUlibraryOption* /*hints*/,
                      void** /*hint_values*/, unsigned /*hint_count*/) {
  return anywhere([&] {
    given(library) =
        load_library(read_image_file(path, {count, names, values}));
  });
}

WARPBOOK_EXPORT CUresult cuLibraryUnload(CUlibrary library) {
  return anywhere([&] { unload(loaded_at(library)); });
}

WARPBOOK_EXPORT CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library,
                                            const char* name) {
  return anywhere(
      [&] { given(kernel) = kernel_in<CUkernel>(loaded_at(library), name); });
}

WARPBOOK_EXPORT CUresult cuLibraryGetKernelCount(unsigned* count,
                                                 CUlibrary library) {
  return anywhere([&] { given(count) = count_kernels(loaded_at(library)); });
}

WARPBOOK_EXPORT CUresult cuLibraryEnumerateKernels(CUkernel* list,
                                                   unsigned room,
                                                   CUlibrary library) {
  return anywhere([&] { list_kernels(loaded_at(library), list, room); });
}

WARPBOOK_EXPORT CUresult cuLibraryGetModule(CUmodule* module,
                                            CUlibrary library) {
  return in_context([&] {
    given(module) =
        handle_to<CUmodule>({loaded_at(library).binary, this_thread.device});
  });
}

WARPBOOK_EXPORT CUresult cuLibraryGetGlobal(CUdeviceptr* address,
                                            std::size_t* size,
                                            CUlibrary library,
                                            const char* name) {
  return in_context(
      [&] { give_variable(loaded_at(library), name, false, address, size); });
}

WARPBOOK_EXPORT CUresult cuLibraryGetManaged(CUdeviceptr* address,
                                             std::size_t* size,
                                             CUlibrary library,
                                             const char* name) {
  return anywhere(
      [&] { give_variable(loaded_at(library), name, true, address, size); });
}

WARPBOOK_EXPORT CUresult cuKernelGetFunction(CUfunction* function,
                                             CUkernel handle) {
  return in_context([&] {
    const Symbol& kernel = kernel_of(handle);
    given(function) = static_cast<CUfunction>(
        handle_for({kernel.binary, kernel.name, this_thread.device}));
  });
}

WARPBOOK_EXPORT CUresult cuKernelGetLibrary(CUlibrary* library,
                                            CUkernel kernel) {
  return anywhere([&] {
    given(library) =
        handle_to<CUlibrary>({kernel_of(kernel).binary, std::nullopt});
  });
}

}  // namespace warpbook::api
