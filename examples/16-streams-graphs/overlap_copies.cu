// Cuts a job into pieces, so that some are copied while another is computed.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "stages.cuh"

// region: pieces
// Queues the whole job, dealing its pieces out to the streams in rotation.
void queue_pieces(const unsigned* input, unsigned* device, unsigned* output,
                  int n, int rounds, int pieces,
                  const std::vector<Stream>& streams) {
  const int length = warpbook::blocks_for(n, pieces);
  for (int piece = 0; piece * length < n; ++piece) {
    const int first = piece * length;
    const int count = std::min(length, n - first);
    const Stream& stream = streams[piece % streams.size()];
    upload(device + first, input + first, count, stream);
    compute(device + first, count, rounds, stream);
    download(output + first, device + first, count, stream);
  }
}
// end region

// The same, but each launch has lost its stream.
void queue_with_walls(const unsigned* input, unsigned* device, unsigned* output,
                      int n, int rounds, int pieces,
                      const std::vector<Stream>& streams) {
  const int length = warpbook::blocks_for(n, pieces);
  for (int piece = 0; piece * length < n; ++piece) {
    const int first = piece * length;
    const int count = std::min(length, n - first);
    const Stream& stream = streams[piece % streams.size()];
    upload(device + first, input + first, count, stream);
    compute(device + first, count, rounds, nullptr);
    download(output + first, device + first, count, stream);
  }
}

double pinned_ms(Job& job, int pieces, int stream_count,
                 decltype(&queue_pieces) queue_job = queue_pieces) {
  const std::vector<Stream> streams(stream_count);
  warpbook::DeviceBuffer<unsigned> device(job.n);
  const auto queue = [&] {
    queue_job(job.input.data(), device.data(), job.output.data(), job.n,
              job.rounds, pieces, streams);
  };
  // The first run is the one to check: it finds nothing left on the device.
  device.poison();
  queue();
  CUDA_CHECK(cudaDeviceSynchronize());
  job.check();
  const double ms = warpbook::median_ms(queue, 7);
  job.check();
  return ms;
}

double pageable_ms(Job& job, int pieces, int stream_count) {
  const std::vector<Stream> streams(stream_count);
  warpbook::DeviceBuffer<unsigned> device(job.n);
  const std::vector<unsigned> input(job.input.data(), job.input.data() + job.n);
  std::vector<unsigned> output(job.n);
  const auto queue = [&] {
    queue_pieces(input.data(), device.data(), output.data(), job.n, job.rounds,
                 pieces, streams);
  };
  const double ms = warpbook::median_ms(queue, 7);
  warpbook::expect_equal(output, job.expected, "pageable output");
  return ms;
}

void print_stages(Job& job) {
  warpbook::DeviceBuffer<unsigned> device(job.n);
  unsigned* const values = device.data();
  const Stream stream;
  const auto up = [&] { upload(values, job.input.data(), job.n, stream); };
  const auto run = [&] { compute(values, job.n, job.rounds, stream); };
  const auto down = [&] { download(job.output.data(), values, job.n, stream); };
  warpbook::Table table("overlap_stages",
                        {"upload_ms", "kernel_ms", "download_ms"});
  table.add({warpbook::median_ms(up, 7), warpbook::median_ms(run, 7),
             warpbook::median_ms(down, 7)});
  table.print();
  job.take_output();
}

int main(int argc, char** argv) {
  Job job = start_job(argc, argv, "Overlaps copies with kernels.");
  for (const int size : warpbook::awkward_sizes) {
    Job small(size, 1);
    warpbook::DeviceBuffer<unsigned> device(size);
    device.poison();
    queue_pieces(small.input.data(), device.data(), small.output.data(), size,
                 small.rounds, 7, std::vector<Stream>(4));
    CUDA_CHECK(cudaDeviceSynchronize());
    small.check();
  }

  print_stages(job);

  warpbook::Table sweep("overlap_copies", {"pieces", "ms"});
  const int most_pieces = std::clamp(job.n / 1000, 1, 1024);
  for (int pieces = 1; pieces <= most_pieces; pieces *= 2) {
    sweep.add({pieces, pinned_ms(job, pieces, 4)});
  }
  std::printf("\nFour streams and pinned memory:\n");
  sweep.print();

  warpbook::Table spoilt("overlap_spoilt", {"change", "ms"});
  spoilt.add({"nothing", pinned_ms(job, 16, 4)});
  spoilt.add({"default stream", pinned_ms(job, 16, 4, queue_with_walls)});
  spoilt.add({"one stream", pinned_ms(job, 16, 1)});
  spoilt.add({"pageable memory", pageable_ms(job, 16, 4)});
  std::printf("\nSixteen pieces, with one thing changed:\n");
  spoilt.print();
}
