#include "simulator/device/refusal_reasons.hpp"

namespace warpbook::device {
namespace {

struct Usual {
  cudaError_t code;
  const char* reason;
  const char* cause;
};

constexpr Usual usual_texts[] = {
    {cudaErrorInvalidValue, "an argument is not one that it accepts",
     "look for a null pointer, a size or flag out of range, and arguments in "
     "the wrong order"},
    {cudaErrorMemoryAllocation, "there is not enough free memory",
     "free what is no longer needed, or ask for less"},
    {cudaErrorInitializationError,
     "this process was forked from one that had already used CUDA",
     "fork before the first CUDA call, or start a new program with exec"},
    {cudaErrorNotPermitted, "it was called from a stream's host function",
     "such a function must not call CUDA; let it signal another thread"},
    {cudaErrorInvalidDevice, "there is no device of that number",
     "devices are numbered from 0, and cudaGetDeviceCount says how many there "
     "are; `warpbook run --devices N` simulates more"},
    {cudaErrorInvalidResourceHandle,
     "a stream or event belongs to another device",
     "each belongs to the device that was current when it was created"},
    {cudaErrorInvalidSymbol, "the variable is not in the program's device code",
     "pass a __device__ or __constant__ variable by its name"},
    {cudaErrorMissingConfiguration, "a kernel was called without <<<>>>",
     "a pointer to a kernel needs a grid and a block too"},
    {cudaErrorHostMemoryAlreadyRegistered,
     "some of the range is already registered",
     "register memory once, or call cudaHostUnregister first"},
    {cudaErrorNotSupported, "the device does not offer this",
     "ask cudaDeviceGetAttribute what it offers"},
    {cudaErrorIllegalState, "the stream or graph is in the wrong state for it",
     "pair each cudaStreamBeginCapture with one cudaStreamEndCapture on the "
     "same stream"},
    {cudaErrorStreamCaptureUnsupported,
     "it is not allowed while a stream is captured, or on the default stream "
     "in a capture",
     "a capture only records work, so allocate before it, wait after it, and "
     "use the Async calls on a stream of your own within it"},
    {cudaErrorStreamCaptureInvalidated, "an earlier failure spoilt the capture",
     "mend the first call that failed after cudaStreamBeginCapture"},
    {cudaErrorStreamCaptureMerge, "it would join two separate captures",
     "a captured stream may wait only for events of its own capture"},
    {cudaErrorStreamCaptureUnmatched, "the capture began in another stream",
     "end it in the stream that cudaStreamBeginCapture was given"},
    {cudaErrorStreamCaptureUnjoined,
     "a stream that joined the capture has work that the first did not wait "
     "for",
     "record an event in each other stream, and let the first wait for it"},
    {cudaErrorStreamCaptureIsolation,
     "a captured stream would wait for work outside the capture",
     "wait for that event before the capture begins"},
    {cudaErrorStreamCaptureImplicit,
     "it uses the default stream, which would wait for a stream that is being "
     "captured",
     "give this call the captured stream, or move it out of the capture"},
    {cudaErrorStreamCaptureWrongThread, "another thread began the capture",
     "end it in that thread, or begin it with cudaStreamCaptureModeRelaxed"},
    {cudaErrorCapturedEvent,
     "the event was recorded in a capture, so it stands for no real work",
     "record it around cudaGraphLaunch instead"},
    {cudaErrorGraphExecUpdateFailure,
     "the new graph differs from the executable one in more than parameters",
     "instantiate the new graph instead"}};

}  // namespace

Refusal with_reason(Refusal refusal) {
  if (!refusal.reason.empty()) return refusal;
  refusal.reason = "the runtime turned it down";
  for (const Usual& entry : usual_texts) {
    if (entry.code == refusal.code)
      return {entry.code, entry.reason, entry.cause};
  }
  return refusal;
}

}  // namespace warpbook::device
