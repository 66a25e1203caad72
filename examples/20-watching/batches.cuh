// A job in three batches, each of whose steps is a named range.
#pragma once

#include <warpbook/warpbook.hpp>

#include <vector>

#include "range.hpp"
#include "scramble.cuh"

class Batches {
 public:
  static constexpr int count = 3;

  Batches(int n, int rounds) : n_(n), rounds_(rounds), in_(n), out_(n) {
    CUDA_CHECK(cudaMallocHost(&input_, in_.bytes()));
    CUDA_CHECK(cudaMallocHost(&output_, count * out_.bytes()));
  }
  ~Batches() {
    cudaFreeHost(input_);
    cudaFreeHost(output_);
  }

  // region: plain
  void run_plainly() {
    const Range range("plain");
    for (int batch = 0; batch < count; ++batch) {
      prepare(batch);
      upload();
      compute();
      download(batch);
    }
  }
  // end region

  // region: ahead
  void run_ahead() {
    const Range range("ahead");
    prepare(0);
    for (int batch = 0; batch < count; ++batch) {
      upload();
      compute();
      if (batch + 1 < count) prepare(batch + 1);
      download(batch);
    }
  }
  // end region

  // Wipes the output too, so that the next run must fill it again.
  void check() {
    std::vector<unsigned> answers, actual, expected;
    for (int x = 0; x < inputs; ++x) answers.push_back(scrambled(x, rounds_));
    unsigned* next = output_;
    for (int batch = 0; batch < count; ++batch) {
      for (int i = 0; i < n_; ++i) {
        expected.push_back(answers[input_at(batch, i)]);
        actual.push_back(*next);
        *next++ = 0;
      }
    }
    warpbook::expect_equal(actual, expected, "output");
  }

 private:
  // With few different inputs, the CPU need scramble each only once.
  static constexpr int inputs = 4093;
  static unsigned input_at(int batch, int i) { return (batch + i) % inputs; }

  // It stands for the host's share of a job, such as reading a file.
  void prepare(int batch) {
    const Range range("prepare");
    for (int i = 0; i < n_; ++i) input_[i] = input_at(batch, i);
  }

  void upload() {
    const Range range("upload");
    CUDA_CHECK(
        cudaMemcpy(in_.data(), input_, in_.bytes(), cudaMemcpyHostToDevice));
  }

  // region: steps
  void compute() {
    const Range range("compute");
    const int blocks = warpbook::blocks_for(n_, 256);
    scramble<<<blocks, 256>>>(in_.data(), out_.data(), n_, rounds_);
    LAUNCH_CHECK();
  }

  void download(int batch) {
    const Range range("download");
    CUDA_CHECK(cudaMemcpy(output_ + batch * out_.size(), out_.data(),
                          out_.bytes(), cudaMemcpyDeviceToHost));
  }
  // end region

  const int n_, rounds_;
  warpbook::DeviceBuffer<unsigned> in_, out_;
  unsigned *input_ = nullptr, *output_ = nullptr;
};
