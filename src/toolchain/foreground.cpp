#include "toolchain/foreground.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <system_error>

#include "system/words.hpp"

namespace warpbook::toolchain {
namespace {

std::atomic<int> last_signal = 0;
std::atomic<pid_t> recipient = 0;  // negative for a process group

void note_signal(int signal, siginfo_t* origin, void* /*context*/) {
  if (signal == SIGPIPE) return;
  last_signal = signal;
  // What the terminal sends has reached a child in our own group already.
  const pid_t child = recipient;
  if (child < 0 || (child > 0 && origin->si_code != SI_KERNEL)) {
    kill(child, signal);
  }
}

void reopen(int stream, const std::filesystem::path& file, int mode) {
  const int descriptor = open(file.c_str(), mode, 0600);
  if (descriptor < 0 || descriptor == stream) return;
  dup2(descriptor, stream);
  close(descriptor);
}

// Runs in the child. If the program cannot start, errno goes to `failure`.
[[noreturn]] void become(Command command, int failure) {
  for (std::string& setting : command.environment) putenv(setting.data());
  const std::vector<char*> words = pointers_to(command.words);
  // Even SIGKILL must not leave a simulation using every core.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (last_signal != 0) _exit(128 + last_signal);
  execv(words[0], words.data());
  const int error = errno;
  _exit(write(failure, &error, sizeof error) < 0 ? 126 : 127);
}

Ending run_child(const Command& command, bool has_own_group,
                 const std::function<void()>& redirect) {
  std::array<int, 2> failure{};
  const pid_t child = pipe2(failure.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    if (has_own_group) setpgid(0, 0);
    redirect();
    become(command, failure[1]);
  }
  close(failure[1]);
  int error = 0;
  const bool has_failed = read(failure[0], &error, sizeof error) > 0;
  close(failure[0]);

  recipient = has_own_group ? -child : child;
  if (last_signal != 0) kill(recipient, last_signal);  // it came in between
  int status = 0;
  waitpid(child, &status, 0);
  recipient = 0;
  if (has_failed) {
    throw std::system_error(error, std::generic_category(),
                            "cannot start " + command.words[0]);
  }
  if (!WIFSIGNALED(status)) return {.status = WEXITSTATUS(status)};
  return {.status = 128 + WTERMSIG(status), .signal = WTERMSIG(status)};
}

}  // namespace

void catch_interruptions() {
  struct sigaction action = {};
  action.sa_sigaction = note_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  std::signal(SIGCHLD, SIG_DFL);  // or there would be no status to wait for
}

int interruption() { return last_signal; }

void pass_on_interruption(int status) {
  if (last_signal != SIGINT || status != 128 + SIGINT) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

Ending run_in_foreground(const Command& command) {
  return run_child(command, false, [] {});
}

void run_silently(const Command& command, bool has_input) {
  run_child(command, false, [&] {
    if (!has_input) reopen(STDIN_FILENO, "/dev/null", O_RDONLY);
    reopen(STDERR_FILENO, "/dev/null", O_WRONLY);
    dup2(STDERR_FILENO, STDOUT_FILENO);
  });
}

bool run_tool(const Command& command, const std::filesystem::path& log) {
  const auto redirect = [&] {
    reopen(STDIN_FILENO, "/dev/null", O_RDONLY);
    if (!log.empty()) reopen(STDERR_FILENO, log, O_WRONLY | O_CREAT);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::signal(SIGTTOU, SIG_IGN);  // its group is not the terminal's
  };
  // In a group of its own, a signal reaches the tool's children too.
  return run_child(command, true, redirect).status == 0 && last_signal == 0;
}

}  // namespace warpbook::toolchain
