#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "hand.hpp"
#include "tree.hpp"

namespace bot24::solver {

/// The signs and brackets of a `Restrictions::frame`.
struct Frame {
  /// After each number. A blank is zero.
  std::array<Operator, max_numbers> signs{};
  /// The places that each pair of brackets holds.
  std::vector<Subset> brackets;
  std::size_t numbers = 0;
  std::optional<std::size_t> missing_place;

  /// Empty if the text is no frame.
  static std::optional<Frame> read(std::string_view text);
};

/// How a hand's solutions may be written: with its own signed numbers, and under its restrictions.
class Rules {
 public:
  /// The numbers are in the puzzle's order, and must outlive this.
  Rules(std::span<const Ratio> numbers, const Restrictions& restrictions);

  /// Whether they rule out any way to write a tree. The search itself leaves fractions out.
  static bool restrict_writing(const Restrictions& restrictions);

  std::span<const Ratio> numbers() const { return numbers_; }
  OperatorSet required() const { return required_; }

  bool allows_step(const Tree& left, Operator op, const Tree& right) const;
  bool has_required(const Tree& whole) const { return (whole.operators & required_) == required_; }

  /// With the brackets that the frame gives, even where they change nothing.
  Expression expression_of(const Tree& tree) const;

 private:
  bool is_bracketed(const Tree& part) const;
  bool fits_frame(const Tree& left, Operator op, const Tree& right) const;

  std::span<const Ratio> numbers_;
  OperatorSet allowed_;
  OperatorSet required_;
  bool ordered_;
  bool may_skip_numbers_;
  bool no_brackets_;
  Frame frame_;
};

}  // namespace bot24::solver
