#include "tests/tools/fuzz/json_mutator.hpp"

#include <array>
#include <boost/json.hpp>
#include <random>
#include <vector>

namespace bot24::fuzz {
namespace {

namespace json = boost::json;

constexpr std::size_t room_to_grow = 64;
constexpr std::array odd_values{"null", "true", "0", "-1", "1.5", "18446744073709551615",
                                "\"\"", "[]",   "{}"};
/// Where the product's limits lie.
constexpr std::array<std::size_t, 3> telling_sizes{64, 256, 4096};

void collect(json::value& value, std::vector<json::value*>& values) {
  values.push_back(&value);
  if (auto* object = value.if_object()) {
    for (auto& member : *object) collect(member.value(), values);
  } else if (auto* array = value.if_array()) {
    for (auto& item : *array) collect(item, values);
  }
}

std::string bytes_of(const json::value& value) {
  return value.is_string() ? std::string(value.get_string().subview()) : json::serialize(value);
}

std::string mutated(std::string text) {
  const auto size = text.size();
  text.resize(size + room_to_grow);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

std::string padded(std::string text, std::size_t size) {
  text.resize(size, '1');
  return text;
}

}  // namespace

std::optional<std::string> mutate_json(std::string_view document, unsigned seed) {
  boost::system::error_code error;
  auto root = json::parse(document, error);
  if (error) return std::nullopt;
  std::vector<json::value*> values;
  collect(root, values);

  std::mt19937 random(seed);
  const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
  json::value& value = *any_of(values);
  switch (random() % 8) {
    case 0: value = json::parse(any_of(odd_values)); break;
    case 1: value = json::value(*any_of(values)); break;
    case 2: value = padded(bytes_of(value), any_of(telling_sizes) + random() % 2); break;
    default: value = mutated(bytes_of(value));
  }
  return json::serialize(root);
}

}  // namespace bot24::fuzz
