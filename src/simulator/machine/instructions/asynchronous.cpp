// cp.async, which copies at once, and the barriers that live in shared memory.
#include <algorithm>

#include "simulator/machine/function_builder.hpp"
#include "simulator/machine/lanes.hpp"

namespace warpbook::machine {
namespace {

using ptx::Space;
using ptx::Type;

// The inputs are two addresses, how many bytes the source has, and whether to
// ignore it. The option is the alignment of both. That many bytes are written,
// with zeros for those that the source lacks.
void copy(Warp& warp, const Instruction& instruction, Lanes lanes) {
  const Operand* const operands = instruction.operands;
  const std::size_t alignment = instruction.option;
  const Lanes ignoring = warp.predicate(operands[3]);
  for_each_lane(lanes, [&](unsigned lane) {
    const std::size_t wanted =
        std::min<std::size_t>(warp.row<unsigned>(operands[2])[lane], alignment);
    std::array<std::byte, 16> bytes{};
    if (wanted > 0 && (ignoring & lane_bits[lane]) == 0) {
      std::copy_n(warp.memory(lane, warp.row<Address>(operands[1])[lane],
                              wanted, alignment, Access::read),
                  wanted, bytes.begin());
    }
    std::copy_n(bytes.begin(), alignment,
                warp.memory(lane, warp.row<Address>(operands[0])[lane],
                            alignment, alignment, Access::write));
  });
}

void for_observers(Warp& /*warp*/, const Instruction& /*instruction*/,
                   Lanes /*lanes*/) {}

bool is_predicate(const Decoder& decoder, const ptx::Operand& operand) {
  const auto& registers = decoder.builder().body().registers;
  const auto found = registers.find(operand.name);
  return found != registers.end() && found->second == Type::pred;
}

void decode_copy(Decoder& decoder) {
  const auto& operands = decoder.statement().operands;
  const std::size_t policies = decoder.take("L2::cache_hint") ? 1 : 0;
  decoder.take_cache_hints();
  const std::uint64_t size = decoder.literal(2);
  if (!decoder.take("global") || decoder.take_space() != Space::shared ||
      (size != 4 && size != 8 && size != 16)) {
    Decoder::refuse();
  }
  Value wanted = decoder.constant(size, Type::u32);
  Value ignores = decoder.constant(0, Type::pred);
  if (operands.size() > 3 + policies) {
    if (is_predicate(decoder, operands[3])) {
      ignores = decoder.source(3, Type::pred);
    } else {
      wanted = decoder.source(3, Type::u32);
    }
  }
  decoder.emit(copy, {},
               {decoder.address(0, Space::shared),
                decoder.address(1, Space::global), wanted, ignores},
               size);
}

// A barrier's 64 bits, which are also the token that an arrival gets.
struct Barrier {
  static constexpr std::uint32_t odd_phase = 1U << 31;

  std::uint32_t pending;
  std::uint32_t expected;  // arrivals in each phase, and the bit above

  bool is_odd() const { return (expected & odd_phase) != 0; }
};

// Calls `work(barrier, lane)` on the barrier at each lane's address.
template <class Work>
void for_each_barrier(const Warp& warp, const Operand& addresses, Lanes lanes,
                      const Work& work) {
  for_each_lane(lanes, [&](unsigned lane) {
    const Address address = warp.row<Address>(addresses)[lane];
    if (address - shared_window >= window_size) {
      throw Fault(Fault::Cause::address_space,
                  "an mbarrier must be in shared memory");
    }
    Barrier barrier{};
    std::byte* const bytes = warp.memory(lane, address, sizeof barrier,
                                         sizeof barrier, Access::atomic);
    std::memcpy(&barrier, bytes, sizeof barrier);
    work(barrier, lane);
    std::memcpy(bytes, &barrier, sizeof barrier);
  });
}

void initialise(Warp& warp, const Instruction& instruction, Lanes lanes) {
  const auto* const counts = warp.row<unsigned>(instruction.operands[1]);
  for_each_barrier(warp, instruction.operands[0], lanes,
                   [&](Barrier& barrier, unsigned lane) {
                     barrier = {counts[lane], counts[lane]};
                   });
}

// The option is 1 if the arrivals drop out of later phases.
void arrive(Warp& warp, const Instruction& instruction, Lanes lanes) {
  const Operand* const operands = instruction.operands;
  for_each_barrier(
      warp, operands[1], lanes, [&](Barrier& barrier, unsigned lane) {
        const unsigned count = warp.row<unsigned>(operands[2])[lane];
        warp.row<Barrier>(operands[0])[lane] =
            std::bit_cast<std::uint64_t>(barrier);
        if (instruction.option != 0) barrier.expected -= count;
        barrier.pending -= count;
        if (barrier.pending != 0) return;
        barrier.pending = barrier.expected & ~Barrier::odd_phase;
        barrier.expected ^= Barrier::odd_phase;
      });
}

// The option is 1 if the phase is given by its parity, and not by a token.
void test_wait(Warp& warp, const Instruction& instruction, Lanes lanes) {
  const Operand* const operands = instruction.operands;
  Lanes passed = 0;
  for_each_barrier(
      warp, operands[1], lanes, [&](Barrier& barrier, unsigned lane) {
        const bool waits_for_odd =
            instruction.option != 0
                ? warp.row<unsigned>(operands[2])[lane] % 2 == 1
                : std::bit_cast<Barrier>(warp.row<Barrier>(operands[2])[lane])
                      .is_odd();
        if (barrier.is_odd() != waits_for_odd) passed |= lane_bits[lane];
      });
  warp.set_predicate(operands[0], passed, lanes);
  warp.polled();
}

std::uint32_t pending_count(std::uint64_t token) {
  return std::bit_cast<Barrier>(token).pending;
}

void decode_arrival(Decoder& decoder, Space space, bool drops) {
  decoder.take("noComplete");
  const Value count = decoder.statement().operands.size() > 2
                          ? decoder.source(2, Type::u32)
                          : decoder.constant(1, Type::u32);
  decoder.emit(arrive, {decoder.destination(0, Type::b64)},
               {decoder.address(1, space), count}, drops ? 1 : 0);
}

void decode_barrier(Decoder& decoder) {
  decoder.take_ordering();
  decoder.take("b64");
  const Space space = decoder.take_space();
  if (decoder.take("init")) {
    decoder.emit(initialise, {},
                 {decoder.address(0, space), decoder.source(1, Type::u32)});
  } else if (decoder.take("inval")) {
    decoder.emit(initialise, {},
                 {decoder.address(0, space), decoder.constant(0, Type::u32)});
  } else if (decoder.take("test_wait")) {
    const bool by_parity = decoder.take("parity");
    decoder.emit(test_wait, {decoder.destination(0, Type::pred)},
                 {decoder.address(1, space),
                  decoder.source(2, by_parity ? Type::u32 : Type::b64)},
                 by_parity ? 1 : 0);
  } else if (decoder.take("pending_count")) {
    decoder.emit(lanewise<pending_count>(), {decoder.destination(0, Type::u32)},
                 {decoder.source(1, Type::b64)});
  } else {
    const std::string_view action = decoder.take_any({"arrive", "arrive_drop"});
    if (action.empty()) Decoder::refuse();
    decode_arrival(decoder, space, action == "arrive_drop");
  }
}

// The copies have ended, so the arrival that waits for them comes now. Without
// .noinc it only undoes the increment that goes before it.
void decode_arrival_of_copies(Decoder& decoder) {
  decoder.take("arrive");
  decoder.take("b64");
  const Space space = decoder.take_space();
  if (!decoder.take("noinc")) return decoder.emit(for_observers, {}, {});
  decoder.emit(arrive, {decoder.temporary(Type::b64)},
               {decoder.address(0, space), decoder.constant(1, Type::u32)});
}

void decode_cp(Decoder& decoder) {
  if (!decoder.take("async")) Decoder::refuse();
  if (decoder.take("mbarrier")) {
    decode_arrival_of_copies(decoder);
  } else if (decoder.take_any({"commit_group", "wait_group", "wait_all"})
                 .empty()) {
    decode_copy(decoder);
  } else {
    decoder.emit(for_observers, {}, {});
  }
}

}  // namespace

Opcodes asynchronous_opcodes() {
  return {{"cp", decode_cp,
           "cp.async; it copies at once, so only checks see a missing wait"},
          {"mbarrier", decode_barrier}};
}

}  // namespace warpbook::machine
