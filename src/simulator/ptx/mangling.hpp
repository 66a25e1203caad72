// The names that C++ gives its functions and variables in PTX.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string>

namespace warpbook::ptx {

// "reverse(int*)" for _Z7reversePi. A name that is not mangled stays as it is.
inline std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> readable(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return readable ? readable.get() : name;
}

}  // namespace warpbook::ptx
