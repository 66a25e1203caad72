#include "simulator/observers/roles.hpp"

#include <algorithm>
#include <span>

namespace warpbook::observers {
namespace {

using machine::Access;
using machine::Code;
using machine::Flow;

Role stated_role(const Code& code, std::size_t index) {
  Role role = {code.statements[index], &code};
  if (role.statement == nullptr) return role;
  const ptx::Statement& statement = *role.statement;
  const std::string& opcode = statement.opcode;
  role.is_for_block = has_modifier(statement, "cta");
  role.is_fence = (opcode == "fence" || opcode == "membar") &&
                  !has_modifier(statement, "proxy");
  role.is_signal = opcode == "mbarrier" || has_modifier(statement, "mbarrier");
  if (role.is_signal) {
    role.acquires = has_modifier(statement, "test_wait");
    role.is_for_block = true;
    role.releases = has_any(statement, {"arrive", "arrive_drop"});
  } else if (code.steps[index].is_reaching) {
    // Older libraries poll with .cg, which reads past the first cache.
    role.is_strong =
        code.reaches[index].access == Access::atomic ||
        has_any(statement, {"volatile", "relaxed", "acquire", "release"}) ||
        (statement.authorship.is_library && has_any(statement, {"cg", "cv"}));
    role.is_volatile =
        has_modifier(statement, "volatile") && !statement.authorship.is_library;
    role.acquires = role.is_strong && opcode == "ld";
    role.releases = has_any(statement, {"release", "acq_rel", "sc"});
  }
  return role;
}

// A plain load from where an atomic then goes, as before a loop of atomicCAS,
// only gives a first guess, and the atomic decides.
void excuse_guesses(const Code& code, const DataFlow& flow,
                    const ptx::Statement& atomic, std::size_t at,
                    std::span<Role> roles) {
  constexpr std::size_t farthest = 256;
  const auto address = flow.address_of(atomic);
  for (std::size_t i = at; i-- > at - std::min(at, farthest);) {
    if (code.steps[i].flow == Flow::barrier) return;
    if (code.steps[i].is_reaching && code.reaches[i].access == Access::read &&
        flow.address_of(*roles[i].statement) == address) {
      roles[i].is_strong = true;
    }
  }
}

void study_atomics(const Code& code, std::span<Role> roles) {
  std::optional<DataFlow> flow;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (code.reaches[i].access != Access::atomic) continue;
    if (!flow) flow.emplace(*code.body);
    const ptx::Statement& statement = *roles[i].statement;
    // The option says whether the old value is used.
    roles[i].acquires = code.steps[i].instruction.option != 0;
    roles[i].takes_turn = roles[i].acquires;
    if (roles[i].acquires || goes_one_way(statement)) {
      excuse_guesses(code, *flow, statement, i, roles);
    }
  }
}

void study_extremes(const Code& code, std::span<Role> roles) {
  const auto is_extreme = [](const ptx::Statement& it) {
    return it.opcode == "min" || it.opcode == "max";
  };
  if (std::ranges::none_of(code.body->statements, is_extreme)) return;
  const DataFlow flow(*code.body);
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const ptx::Statement* const store = roles[i].statement;
    if (!code.steps[i].is_reaching || store == nullptr || store->opcode != "st")
      continue;
    const ptx::Statement* const maker = flow.maker_of(store->operands[1]);
    if (maker == nullptr || !is_extreme(*maker)) continue;
    std::vector<const ptx::Statement*> loads;
    for (const ptx::Operand& input : std::span(maker->operands).subspan(1)) {
      const ptx::Statement* const load = flow.maker_of(input);
      if (load != nullptr && load->opcode == "ld") loads.push_back(load);
    }
    // With two loads it is a step of a reduction, whose race may be hidden by
    // data that happen to be in order.
    roles[i].keeps_extreme = loads.size() == 1 && flow.address_of(*loads[0]) ==
                                                      flow.address_of(*store);
  }
}

// The store right after a fence is a flag or the opening of a lock, which
// people often write without volatile.
void excuse_flags(const Code& code, std::span<Role> roles) {
  bool follows_fence = false;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const machine::Step& step = code.steps[i];
    if (step.is_reaching && follows_fence &&
        code.reaches[i].access == Access::write) {
      roles[i].is_strong = true;
    }
    follows_fence = roles[i].is_fence || (follows_fence && !step.is_reaching &&
                                          step.flow == Flow::next);
  }
}

bool is_wait(const Code& code, std::span<const Role> roles, std::size_t first,
             std::size_t last) {
  bool polls = false;
  for (std::size_t i = first; i < last; ++i) {
    const machine::Reach& reach = code.reaches[i];
    if (reach.access == Access::write && reach.space != ptx::Space::local) {
      return false;
    }
    polls = polls || roles[i].acquires;
  }
  return polls;
}

// A loop that ends by what it has read, as against one that counts.
bool has_wait(const Code& code, std::span<const Role> roles) {
  for (std::size_t i = 0; i < code.steps.size(); ++i) {
    const machine::Step& step = code.steps[i];
    if (step.flow == Flow::jump && step.target <= i &&
        is_wait(code, roles, step.target, i)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool goes_one_way(const ptx::Statement& atomic) {
  return has_any(atomic, {"min", "max", "and", "or", "cas", "exch"});
}

Roles::Roles(const machine::Program& program) : by_site(program.sites) {
  for (const auto& [address, code] : program.functions) {
    const std::span roles =
        std::span(by_site).subspan(code.first_site, code.steps.size());
    for (std::size_t i = 0; i < roles.size(); ++i) {
      roles[i] = stated_role(code, i);
      has_block_atomics =
          has_block_atomics || (roles[i].is_strong && roles[i].is_for_block);
    }
    study_atomics(code, roles);
    study_extremes(code, roles);
    if (!has_wait(code, roles)) continue;
    waits_for_memory = true;
    excuse_flags(code, roles);
  }
}

}  // namespace warpbook::observers
