#include "simulator/device/module.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "simulator/device/card.hpp"
#include "simulator/device/device.hpp"
#include "simulator/device/settings.hpp"
#include "simulator/device/stop.hpp"
#include "simulator/ptx/fat_binary.hpp"
#include "simulator/ptx/mangling.hpp"
#include "simulator/ptx/parser.hpp"

namespace warpbook::device {
namespace {

std::deque<Binary>& binaries() {
  static auto* const all = new std::deque<Binary>;
  return *all;
}

[[noreturn]] void stop_without_ptx(const std::string& name) {
  stop("unsupported", "The program holds no PTX for " + ptx::demangled(name) +
                          ", and the simulator cannot run machine code. Add "
                          "-gencode arch=compute_80,code=compute_80 to nvcc's "
                          "flags.");
}

[[noreturn]] void stop_on(const ptx::Error& error) {
  stop("unsupported",
       std::string("The program's PTX cannot be read: ") + error.what());
}

Address allocate(const ptx::Variable& variable, int device) {
  const std::size_t slack =
      variable.alignment > allocation_alignment ? variable.alignment : 0;
  Allocation& allocation = system().memory.allocate(
      {.kind = variable.is_managed ? Allocation::Kind::managed
                                   : Allocation::Kind::device,
       .device = device,
       .size = std::max<std::size_t>(variable.size + slack, 1),
       .may_be_freed = false,
       .survives_reset = variable.is_managed});
  // Only a granule that is shared can hold what was there before.
  if (allocation.size < granule_bytes) {
    std::memset(
        system().memory.view(pointer_to(allocation.begin), allocation.size), 0,
        allocation.size);
  }
  const Address begin =
      round_up(allocation.begin, std::max<std::size_t>(slack, 1));
  list(allocation, {observers::Buffer::Kind::variable, begin, variable.size,
                    variable.name});
  return begin;
}

void release(Address variable) {
  if (const Allocation* found = system().memory.find(pointer_to(variable)))
    system().memory.release(found->begin);
}

bool is_in_memory(const ptx::Variable& variable) {
  return !variable.is_extern && (variable.space == ptx::Space::global ||
                                 variable.space == ptx::Space::constant);
}

}  // namespace

const machine::VariableAddresses& Module::addresses(int device) {
  if (placed_.contains(device)) return placed_[device];
  machine::VariableAddresses all = managed_;
  std::vector<const ptx::Variable*> fresh;
  for (const ptx::Variable& variable : code.variables) {
    if (!is_in_memory(variable) || all.contains(variable.name)) continue;
    all[variable.name] = allocate(variable, device);
    if (variable.is_managed) managed_[variable.name] = all[variable.name];
    fresh.push_back(&variable);
  }
  for (const ptx::Variable* variable : fresh) initialize(*variable, all);
  return placed_[device] = std::move(all);
}

void Module::unload(int device) {
  const auto placed = placed_.extract(device);
  if (placed.empty()) return;
  for (const auto& [name, address] : placed.mapped()) {
    if (!managed_.contains(name)) release(address);
  }
}

void Module::free_managed_variables() {
  for (const auto& [name, address] : managed_) release(address);
  managed_.clear();
}

void Module::initialize(const ptx::Variable& variable,
                        const machine::VariableAddresses& addresses) const {
  std::byte* const bytes = system().memory.view(
      pointer_to(addresses.at(variable.name)), variable.size);
  std::ranges::copy(variable.initial, bytes);
  for (const ptx::Relocation& relocation : variable.relocations) {
    const ptx::Function* const function = code.find_function(relocation.symbol);
    if (function == nullptr && !addresses.contains(relocation.symbol)) {
      stop("unsupported", ptx::demangled(variable.name) +
                              " holds the address of " +
                              ptx::demangled(relocation.symbol) +
                              ", which is not in the same source file.");
    }
    Address value = function != nullptr
                        ? machine::function_address(code, *function)
                        : addresses.at(relocation.symbol);
    value += static_cast<Address>(relocation.addend);
    value >>= 8 * relocation.first_byte;
    std::memcpy(bytes + relocation.offset, &value, relocation.bytes);
  }
}

Binary& Binary::load(std::vector<const std::byte*> images) {
  Binary& binary = binaries().emplace_back();
  binary.images_ = std::move(images);
  return binary;
}

Binary& Binary::load(ptx::Module code, std::optional<int> owner) {
  Binary& binary = binaries().emplace_back();
  binary.modules_.push_back(std::make_unique<Module>(std::move(code)));
  binary.owner_ = owner;
  return binary;
}

std::vector<std::unique_ptr<Module>>& Binary::modules() {
  try {
    for (const std::byte* image : images_) {
      const std::size_t size =
          ptx::fat_binary_size({image, ptx::fat_header_size});
      if (auto text = ptx::extract_ptx({image, size})) {
        modules_.push_back(
            std::make_unique<Module>(ptx::parse_module(std::move(*text))));
      }
    }
  } catch (const ptx::Error& error) {
    stop_on(error);
  }
  images_.clear();
  return modules_;
}

std::shared_ptr<Function> Binary::function(const std::string& name,
                                           int device) {
  std::shared_ptr<Function>& known = functions_[device][name];
  if (known) return known;
  const auto layout = settings().checks ? machine::SharedLayout::apart
                                        : machine::SharedLayout::packed;
  for (const auto& module : modules()) {
    const ptx::Function* const code = module->code.find_function(name);
    if (code == nullptr || !code->is_defined()) continue;
    try {
      known = std::make_shared<Function>(
          Function{module.get(), code, ptx::demangled(name),
                   machine::decode_kernel(module->code, *code,
                                          module->addresses(device), layout)});
    } catch (const ptx::Error& error) {
      stop_on(error);
    }
    known->most_dynamic_shared_bytes =
        shared_per_block -
        std::min(shared_per_block, known->kernel.static_shared_bytes);
    return known;
  }
  stop_without_ptx(name);
}

Variable Binary::variable(const std::string& name, int device) {
  for (const auto& module : modules()) {
    const ptx::Variable* const found = module->code.find_variable(name);
    if (found != nullptr && !found->is_extern)
      return {module->addresses(device).at(name), found->size};
  }
  require(modules_.empty(), cudaErrorInvalidSymbol);
  stop_without_ptx(name);
}

std::vector<std::string> Binary::kernels() {
  std::vector<std::string> names;
  for (const auto& module : modules()) {
    for (const ptx::Function& function : module->code.functions) {
      if (function.is_kernel && function.is_defined())
        names.push_back(function.name);
    }
  }
  return names;
}

const ptx::Variable* Binary::find_variable(const std::string& name) {
  for (const auto& module : modules()) {
    const ptx::Variable* const found = module->code.find_variable(name);
    if (found != nullptr && is_in_memory(*found)) return found;
  }
  return nullptr;
}

void Binary::unload(int device) {
  functions_.erase(device);
  for (const auto& module : modules_) module->unload(device);
  if (owner_ != device) return;
  for (const auto& module : modules_) module->free_managed_variables();
  is_closed_ = true;
}

void Binary::close() {
  for (const Device* context : system().contexts()) unload(context->index);
  for (const auto& module : modules_) module->free_managed_variables();
  is_closed_ = true;
}

void unload_modules(int device) {
  for (Binary& binary : binaries()) binary.unload(device);
}

}  // namespace warpbook::device
