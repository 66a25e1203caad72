#include "simulator/device/shared_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <climits>

namespace warpbook::device {
namespace {

// A program may count on getting the low numbers, or on 0 to 2 being closed.
constexpr int least_descriptor = 100;
constexpr int map_flags = MAP_SHARED | MAP_NORESERVE;

std::string label_of(std::uint64_t file) {
  return fmt::format("warpbook-{:016x}", file);
}

std::string path_of(const Hold& hold) {
  return fmt::format("/proc/{}/fd/{}", hold.process, hold.descriptor);
}

std::shared_ptr<SharedFile> adopt(std::uint64_t file, int descriptor) {
  if (descriptor < 0) return nullptr;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, least_descriptor);
  close(descriptor);
  if (moved < 0) return nullptr;
  return std::make_shared<SharedFile>(Hold{file, getpid(), moved});
}

}  // namespace

bool Hold::lasts() const {
  std::array<char, 64> target = {};
  return readlink(path_of(*this).c_str(), target.data(), target.size() - 1) >
             0 &&
         std::string_view(target.data())
             .starts_with("/memfd:" + label_of(file));
}

bool Hold::is_ours() const { return process == getpid(); }

std::shared_ptr<SharedFile> SharedFile::create(std::size_t size) {
  // To go past this limit would bring a signal.
  rlimit largest{};
  std::uint64_t file = 0;
  if (getrlimit(RLIMIT_FSIZE, &largest) != 0 || size > largest.rlim_cur ||
      getrandom(&file, sizeof file, 0) != sizeof file)
    return nullptr;
  auto made = adopt(file, memfd_create(label_of(file).c_str(), MFD_CLOEXEC));
  if (made && ftruncate(made->hold_.descriptor, static_cast<off_t>(size)) != 0)
    return nullptr;
  return made;
}

std::shared_ptr<SharedFile> SharedFile::open(const Hold& others) {
  if (!others.lasts()) return nullptr;
  auto opened =
      adopt(others.file, ::open(path_of(others).c_str(), O_RDWR | O_CLOEXEC));
  // The descriptor may have come to stand for something else in between.
  return opened && opened->hold_.lasts() ? opened : nullptr;
}

SharedFile::~SharedFile() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_);
  close(hold_.descriptor);
}

void* SharedFile::map(std::size_t size) {
  if (mapping_ != nullptr) return mapping_;
  struct stat facts{};
  if (fstat(hold_.descriptor, &facts) != 0 ||
      static_cast<std::size_t>(facts.st_size) < size)
    return nullptr;
  void* const start = mmap(nullptr, size, PROT_READ | PROT_WRITE, map_flags,
                           hold_.descriptor, 0);
  if (start == MAP_FAILED) return nullptr;
  mapped_ = size;
  return mapping_ = start;
}

bool SharedFile::map_over(void* address, std::size_t size,
                          std::size_t offset) const {
  return mmap(address, size, PROT_READ | PROT_WRITE, map_flags | MAP_FIXED,
              hold_.descriptor, static_cast<off_t>(offset)) != MAP_FAILED;
}

void Bell::ring() {
  ++rings_;
  syscall(SYS_futex, &rings_, FUTEX_WAKE, INT_MAX);
}

void Bell::wait(std::uint32_t rings_heard) {
  const timespec longest = {0, 50'000'000};
  syscall(SYS_futex, &rings_, FUTEX_WAIT, rings_heard, &longest);
}

}  // namespace warpbook::device
