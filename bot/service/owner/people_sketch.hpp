#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bot24::service {

/// Counts different people without keeping who they are: a HyperLogLog of 32,768 registers, whose
/// standard error is 0.6%.
class PeopleSketch {
 public:
  void add(std::string_view id);
  /// Takes in another's `text`. Anything else is ignored.
  void merge(std::string_view text);
  std::int64_t estimate() const;

  /// One printable character for each register.
  const std::string& text() const { return registers_; }

 private:
  static constexpr unsigned index_bits = 15;
  static constexpr char zero = '0';

  std::string registers_ = std::string(std::size_t{1} << index_bits, zero);
};

}  // namespace bot24::service
