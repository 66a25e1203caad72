// NCCL on all devices, up to four, from one thread, from many and from two
// processes.
// Devices: 4
#include <nccl.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "api/expect.cuh"
#include "processes/two_processes.cuh"

using Ints = std::vector<int>;

// More than the simulator sends at once, and no multiple of that.
constexpr int count = 20'001;
int ranks = 0;

int value_of(int rank, int i) { return 1000 * rank + i; }

__global__ void fill(int* all, int size, int rank) {
  for (int i = threadIdx.x; i < size; i += blockDim.x) all[i] = 1000 * rank + i;
}

struct Rank {
  void prepare(int its_number, ncclComm_t its_communicator) {
    number = its_number;
    communicator = its_communicator;
    OK(cudaSetDevice(number));
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cudaMalloc(&in, ranks * count * sizeof(int)));
    OK(cudaMalloc(&out, ranks * count * sizeof(int)));
    fill<<<1, 256, 0, stream>>>(in, ranks * count, number);
  }
  template <typename T>
  std::vector<T> fetch(const T* from, int size) const {
    std::vector<T> copy(size);
    OK(cudaMemcpyAsync(copy.data(), from, size * sizeof(T), cudaMemcpyDefault,
                       stream));
    OK(cudaStreamSynchronize(stream));
    return copy;
  }
  template <typename Expected>
  bool has(int size, Expected expected) const {
    const Ints got = fetch(out, size);
    for (int i = 0; i < size; ++i) {
      if (got[i] != expected(i)) return false;
    }
    return true;
  }
  void release() const {
    OK(ncclCommFinalize(communicator));
    OK(ncclCommDestroy(communicator));
    OK(cudaFree(in));
    OK(cudaFree(out));
  }

  int number;
  ncclComm_t communicator;
  cudaStream_t stream;
  int* in;
  int* out;
};
std::vector<Rank> team;

int sum_of(int i) { return ranks * i + 500 * ranks * (ranks - 1); }

template <typename Call>
void together(Call call) {
  OK(ncclGroupStart());
  for (Rank& rank : team) OK(call(rank));
  OK(ncclGroupEnd());
}
#define ON(r) r.communicator, r.stream

void movements() {
  const int last = ranks - 1;
  together([](Rank& r) {
    return ncclAllReduce(r.in, r.out, count, ncclInt, ncclSum, ON(r));
  });
  for (const Rank& r : team) EXPECT(r.has(count, sum_of));
  together([&](Rank& r) {
    return ncclBroadcast(r.number == last ? r.in : nullptr, r.out, count,
                         ncclInt, last, ON(r));
  });
  for (const Rank& r : team)
    EXPECT(r.has(count, [&](int i) { return value_of(last, i); }));
  together([&](Rank& r) {
    return ncclReduce(r.in, r.number == last ? r.out : nullptr, count, ncclInt,
                      ncclSum, last, ON(r));
  });
  EXPECT(team[last].has(count, sum_of));
  together([](Rank& r) {
    return ncclAllGather(r.in, r.out, count, ncclInt, ON(r));
  });
  for (const Rank& r : team) {
    EXPECT(r.has(ranks * count,
                 [](int i) { return value_of(i / count, i % count); }));
  }
  // In place, these two make an all-reduce of the whole buffer.
  together([](Rank& r) {
    return ncclReduceScatter(r.in, r.out + r.number * count, count, ncclInt,
                             ncclSum, ON(r));
  });
  together([](Rank& r) {
    return ncclAllGather(r.out + r.number * count, r.out, count, ncclInt,
                         ON(r));
  });
  for (const Rank& r : team) EXPECT(r.has(ranks * count, sum_of));
  together([&](Rank& r) {
    OK(ncclSend(r.in, count, ncclInt, (r.number + 1) % ranks, ON(r)));
    return ncclRecv(r.out, count, ncclInt, (r.number + last) % ranks, ON(r));
  });
  for (const Rank& r : team) {
    EXPECT(r.has(
        count, [&](int i) { return value_of((r.number + last) % ranks, i); }));
  }
#if NCCL_VERSION_CODE >= 22800
  together(
      [](Rank& r) { return ncclAlltoAll(r.in, r.out, count, ncclInt, ON(r)); });
  for (const Rank& r : team) {
    EXPECT(r.has(ranks * count, [&](int i) {
      return value_of(i / count, r.number * count + i % count);
    }));
  }
  together([&](Rank& r) {
    return ncclScatter(r.in, r.out, count, ncclInt, last, ON(r));
  });
  together([](Rank& r) {
    return ncclGather(r.out, r.out, count, ncclInt, 0, ON(r));
  });
  EXPECT(team[0].has(ranks * count, [&](int i) { return value_of(last, i); }));
#endif
}

// Rank r gives 2r + 1, or its negative, so that every result is exact.
template <typename T>
void reductions(ncclDataType_t type, double sign) {
  double product = 1;
  for (int rank = 0; rank < ranks; ++rank) product *= sign * (2 * rank + 1);
  const double far = sign * (2 * ranks - 1);
  const double results[] = {sign * ranks * ranks, product, std::max(sign, far),
                            std::min(sign, far), sign * ranks};
  for (const ncclRedOp_t op : {ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg}) {
    together([&](Rank& r) {
      const T own = static_cast<T>(sign * (2 * r.number + 1));
      OK(cudaMemcpyAsync(r.out, &own, sizeof own, cudaMemcpyDefault, r.stream));
      return ncclAllReduce(r.out, r.out, 1, type, op, ON(r));
    });
    for (const Rank& r : team) {
      const T got = r.fetch(reinterpret_cast<T*>(r.out), 1)[0];
      EXPECT(static_cast<double>(got) == results[op]);
    }
  }
}

void one_thread() {
  std::vector<ncclComm_t> communicators(ranks);
  OK(ncclCommInitAll(communicators.data(), ranks, nullptr));
  team.resize(ranks);
  for (int i = 0; i < ranks; ++i) {
    team[i].prepare(i, communicators[i]);
    int answer = -1;
    EXPECT(ncclCommCount(communicators[i], &answer) == 0 && answer == ranks);
    EXPECT(ncclCommUserRank(communicators[i], &answer) == 0 && answer == i);
    EXPECT(ncclCommCuDevice(communicators[i], &answer) == 0 && answer == i);
  }
  movements();
  reductions<signed char>(ncclInt8, -1);
  reductions<unsigned char>(ncclUint8, 1);
  reductions<int>(ncclInt32, -1);
  reductions<unsigned>(ncclUint32, 1);
  reductions<long long>(ncclInt64, -1);
  reductions<unsigned long long>(ncclUint64, 1);
  reductions<__half>(ncclFloat16, -1);
  reductions<__nv_bfloat16>(ncclBfloat16, -1);
  reductions<float>(ncclFloat32, -1);
  reductions<double>(ncclFloat64, -1);
  EXPECT(ncclBcast(team[0].in, 1, ncclInt, ranks, ON(team[0])) ==
         ncclInvalidArgument);
  for (const Rank& rank : team) rank.release();
}

// The second sum is a graph's, which is launched twice.
void take_part(ncclUniqueId id, int number) {
  OK(cudaSetDevice(number));
  ncclComm_t communicator = nullptr;
  OK(ncclCommInitRank(&communicator, ranks, id, number));
  Rank r;
  r.prepare(number, communicator);
  OK(ncclAllReduce(r.in, r.out, count, ncclInt, ncclSum, ON(r)));
  EXPECT(r.has(count, sum_of));
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  OK(cudaStreamBeginCapture(r.stream, cudaStreamCaptureModeThreadLocal));
  OK(ncclAllReduce(r.out, r.out, count, ncclInt, ncclSum, ON(r)));
  OK(cudaStreamEndCapture(r.stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph));
  for (int i = 0; i < 2; ++i) OK(cudaGraphLaunch(executable, r.stream));
  EXPECT(r.has(count, [](int i) { return ranks * ranks * sum_of(i); }));
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
  r.release();
}

// The parent has the even ranks and the child the odd ones, a thread for each.
void threads_and_processes(const TwoProcesses& pair) {
  ncclUniqueId id;
  if (pair.is_child()) {
    id = pair.receive<ncclUniqueId>();
  } else {
    OK(ncclGetUniqueId(&id));
    pair.send(id);
  }
  std::vector<std::thread> threads;
  for (int number = pair.is_child() ? 1 : 0; number < ranks; number += 2)
    threads.emplace_back(take_part, id, number);
  for (std::thread& thread : threads) thread.join();
}

void refusals() {
  int version = 0;
  EXPECT(ncclGetVersion(&version) == ncclSuccess && version >= 22000);
  for (const ncclResult_t result :
       {ncclSuccess, ncclUnhandledCudaError, ncclSystemError, ncclInternalError,
        ncclInvalidArgument, ncclInvalidUsage, ncclRemoteError, ncclInProgress})
    std::printf("%d: %s\n", result, ncclGetErrorString(result));
  ncclComm_t communicators[2];
  const int twice[] = {0, 0};
  EXPECT(ncclCommInitAll(communicators, 2, twice) == ncclInvalidUsage);
  EXPECT(ncclGroupEnd() == ncclInvalidUsage);
  EXPECT(ncclCommCount(nullptr, &version) == ncclInvalidArgument);
}

int main() {
  const TwoProcesses pair;
  OK(cudaGetDeviceCount(&ranks));
  ranks = std::min(ranks, 4);
  threads_and_processes(pair);
  if (pair.is_child()) return failures;
  EXPECT(pair.child_succeeds());
  one_thread();
  refusals();
  return failures;
}
