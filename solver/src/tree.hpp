#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "bot24/solver.hpp"
#include "form.hpp"

namespace bot24::solver {

/// What distinctness, presentation and difficulty need to know of a value.
struct Worth {
  double value;  ///< Rounded, but exact for the small whole numbers that it is compared with.
  bool whole;

  static Worth of(const Fraction& fraction);
  bool is(int number) const { return whole && value == number; }
};

/// A fully bracketed expression, or a part of one. Sums and products stand in reading order.
struct Tree {
  Worth worth;
  Form form_a;
  Form form_b;
  const Tree* left = nullptr;
  const Tree* right = nullptr;
  /// How unnatural this is to read and to work out.
  std::uint32_t awkwardness = 0;
  Operator op{};
  std::uint8_t numbers = 1;
  bool uses_power = false;

  bool is_number() const { return numbers == 1; }
  Expression expression() const;
};

/// A step with its parts in just this order. They must outlive it.
Tree step_of(const Tree& left, Operator op, const Tree& right, Worth result);

using Trees = std::pmr::vector<const Tree*>;

/// Owns the trees and all other memory of one search. Four numbers seldom reach the heap.
class Forest {
 public:
  const Tree* leaf(int number);
  const Tree* join(const Tree* left, Operator op, const Tree* right, Worth result);

  std::pmr::memory_resource* memory() { return &memory_; }

 private:
  static constexpr std::size_t inline_bytes = std::size_t{24} * 1024;
  // One block holds a usual six-number search. malloc keeps it for the next one, whereas it gives
  // a series of smaller blocks back to the system, and the page faults then double the time.
  static constexpr std::size_t overflow_bytes = std::size_t{4} * 1024 * 1024;

  Tree* keep(const Tree& tree);

  std::array<std::byte, inline_bytes> buffer_;
  std::pmr::monotonic_buffer_resource overflow_{overflow_bytes};
  std::pmr::monotonic_buffer_resource memory_{buffer_.data(), buffer_.size(), &overflow_};
};

}  // namespace bot24::solver
