void busy_times(const long long* starts, const long long* ends, int n,
                long long origin, int window, int* busy, int windows) {
  // Launch a kernel that shares out the time of each span among the windows.
}
