#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// libFuzzer's own change to bytes. It returns their new size.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace bot24::fuzz {

/// The document with one value changed, or nothing if it is not JSON. Most changes to bare bytes
/// would end in the parser, and never reach a decoder.
std::optional<std::string> mutate_json(std::string_view document, unsigned seed);

}  // namespace bot24::fuzz
