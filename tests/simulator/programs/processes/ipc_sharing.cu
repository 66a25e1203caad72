// Memory and events that two processes share, and what is refused.
#include "api/answers.cuh"
#include "api/expect.cuh"
#include "processes/two_processes.cuh"

constexpr unsigned lazily = cudaIpcMemLazyEnablePeerAccess;
constexpr unsigned for_others = cudaEventInterprocess | cudaEventDisableTiming;
constexpr int rounds = 40;

__global__ void set(int* x, int value) { *x = value; }
__global__ void step(int* x, int term) { *x = (*x * 3 + term) % 1000003; }

int after_all_rounds() {
  int x = 7;
  for (int round = 0; round < rounds; ++round)
    x = (((x * 3 + 1) % 1000003) * 3 + 2) % 1000003;
  return x;
}

void refusals(const cudaIpcMemHandle_t& own) {
  void* pointer = nullptr;
  cudaIpcMemHandle_t handle{};
  ANSWER(cudaIpcOpenMemHandle(&pointer, own, lazily));
  ANSWER(cudaIpcOpenMemHandle(&pointer, handle, lazily));
  ANSWER(cudaIpcGetMemHandle(&handle, &pointer));
  OK(cudaMallocManaged(&pointer, 64));
  ANSWER(cudaIpcGetMemHandle(&handle, pointer));
  OK(cudaFree(pointer));
  cudaEvent_t plain = nullptr;
  cudaIpcEventHandle_t event{};
  ANSWER(cudaIpcOpenEventHandle(&plain, event));
  OK(cudaEventCreate(&plain));
  ANSWER(cudaIpcGetEventHandle(&event, plain));
  OK(cudaEventDestroy(plain));
}

void owner(const TwoProcesses& pair) {
  int* const neighbour = zeros<int>(1);
  int* shared = nullptr;
  OK(cudaMalloc(&shared, 2 * sizeof(int)));
  cudaIpcMemHandle_t memory;
  OK(cudaIpcGetMemHandle(&memory, shared));
  refusals(memory);

  // The event is recorded before it is shared, and its work is held back.
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) OK(cudaStreamCreate(&stream));
  cudaEvent_t mine = nullptr;
  OK(cudaEventCreate(&mine, for_others));
  set<<<1, 1>>>(shared, 0);
  OK(cudaDeviceSynchronize());
  Gate gate(streams[0]);
  set<<<1, 1, 0, streams[0]>>>(shared, 7);
  OK(cudaEventRecord(mine, streams[0]));
  cudaIpcEventHandle_t event;
  OK(cudaIpcGetEventHandle(&event, mine));
  pair.send(memory);
  pair.send(event);
  cudaEvent_t others = nullptr;
  OK(cudaIpcOpenEventHandle(&others, pair.receive<cudaIpcEventHandle_t>()));
  pair.meet();
  gate.open();
  pair.meet();

  // Only the other process orders each of these kernels after the last.
  for (int round = 0; round < rounds; ++round) {
    const cudaStream_t stream = streams[round % 2];
    OK(cudaStreamWaitEvent(stream, others));
    step<<<1, 1, 0, stream>>>(shared, 1);
    OK(cudaEventRecord(mine, stream));
    pair.meet();
    pair.meet();
  }
  OK(cudaEventSynchronize(others));
  EXPECT(fetch(shared) == after_all_rounds());
  pair.meet();
  pair.meet();
  EXPECT(fetch(shared + 1) == 5);
  EXPECT(fetch(neighbour) == 0);
  OK(cudaFree(shared));
  OK(cudaFree(neighbour));
  pair.meet();
}

void guest(const TwoProcesses& pair) {
  const auto memory = pair.receive<cudaIpcMemHandle_t>();
  void* opened = nullptr;
  void* again = nullptr;
  ANSWER(cudaIpcOpenMemHandle(&opened, memory, 2));
  OK(cudaIpcOpenMemHandle(&opened, memory, lazily));
  OK(cudaIpcOpenMemHandle(&again, memory, lazily));
  EXPECT(again == opened);
  OK(cudaIpcCloseMemHandle(again));
  int* const shared = static_cast<int*>(opened);

  cudaEvent_t others = nullptr;
  cudaEvent_t mine = nullptr;
  OK(cudaIpcOpenEventHandle(&others, pair.receive<cudaIpcEventHandle_t>()));
  OK(cudaEventCreate(&mine, for_others));
  cudaIpcEventHandle_t event;
  OK(cudaIpcGetEventHandle(&event, mine));
  pair.send(event);
  EXPECT(cudaEventQuery(others) == cudaErrorNotReady);
  OK(cudaDeviceSynchronize());
  pair.meet();
  OK(cudaEventSynchronize(others));
  OK(cudaEventQuery(others));
  EXPECT(fetch(shared) == 7);
  // An event that was opened can be recorded too.
  OK(cudaEventRecord(others));
  pair.meet();

  for (int round = 0; round < rounds; ++round) {
    pair.meet();
    OK(cudaStreamWaitEvent(nullptr, others));
    step<<<1, 1>>>(shared, 2);
    OK(cudaEventRecord(mine));
    pair.meet();
  }
  pair.meet();
  set<<<1, 1>>>(shared + 1, 5);
  OK(cudaDeviceSynchronize());
  OK(cudaIpcCloseMemHandle(opened));
  ANSWER(cudaIpcCloseMemHandle(opened));
  OK(cudaEventDestroy(others));
  int* const own = zeros<int>(1 << 20);
  pair.meet();
  pair.meet();
  ANSWER(cudaIpcOpenMemHandle(&opened, memory, lazily));
  OK(cudaFree(own));
}

int main() {
  const TwoProcesses pair;
  if (pair.is_child()) {
    guest(pair);
  } else {
    owner(pair);
    EXPECT(pair.child_succeeds());
  }
  return failures;
}
