#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <span>

#include "tests/tools/fuzz/json_mutator.hpp"
#include "tests/tools/fuzz/promises.hpp"
#include "tests/tools/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*run)(std::string_view);
  bool takes_json = false;
};

constexpr std::array targets{Target{"hand", fuzz_hand},
                             Target{"expression", fuzz_expression},
                             Target{"wechat", fuzz_wechat},
                             Target{"telegram", fuzz_telegram, true},
                             Target{"onebot", fuzz_onebot, true},
                             Target{"wecom", fuzz_wecom, true},
                             Target{"api", fuzz_api, true},
                             Target{"web", fuzz_web, true},
                             Target{"discord", fuzz_discord, true},
                             Target{"qq", fuzz_qq, true},
                             Target{"mcp", fuzz_mcp, true}};

const Target* chosen = nullptr;

}  // namespace

// The targets share a binary, and so one compilation. libFuzzer ignores flags with two dashes.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  for (const std::string_view argument : std::span(*arguments, *count)) {
    for (const Target& target : targets) {
      if (argument == fmt::format("--target={}", target.name)) chosen = &target;
    }
  }
  require(chosen != nullptr, "--target=NAME names a folder of tests/tools/fuzz/seeds");
  // A limit on CPU time ends the run as libFuzzer's own signal for a graceful exit does.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  // A quarter of the changes may break the JSON itself.
  if (chosen->takes_json && seed % 4 != 0) {
    const auto mutant = mutate_json({reinterpret_cast<const char*>(data), size}, seed);
    if (mutant && mutant->size() <= room) return std::ranges::copy(*mutant, data).out - data;
  }
  return LLVMFuzzerMutate(data, size, room);
}

}  // namespace bot24::fuzz
