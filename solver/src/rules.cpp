#include "rules.hpp"

#include <algorithm>
#include <bit>

#include "expression_reader.hpp"

namespace bot24::solver {
namespace {

OperatorSet set_of(std::string_view signs) {
  OperatorSet set = 0;
  for (const char sign : signs) set |= bit_of(static_cast<Operator>(sign));
  return set;
}

/// Only the operator, count and places of the next part. Empty if the rules forbid a step in it.
std::optional<Tree> outline(ExpressionReader& reader, const Rules& rules, unsigned& place) {
  if (reader.at_number()) {
    reader.take_number();
    return leaf_of({}, static_cast<Subset>(1U << place++));
  }
  const Operator op = reader.take_operator();
  auto left = outline(reader, rules, place);
  const auto right = left ? outline(reader, rules, place) : std::nullopt;
  if (!right || !rules.allows_step(*left, op, *right)) return std::nullopt;
  left->op = op;
  left->numbers += right->numbers;
  left->places |= right->places;
  return left;
}

}  // namespace

bool fits_frame(const Expression& answer, const Restrictions& restrictions) {
  const auto frame = Frame::read(restrictions.frame);
  const Rules rules({}, {.no_brackets = restrictions.no_brackets, .frame = restrictions.frame});
  ExpressionReader reader(answer);
  unsigned count = 0;
  return frame && outline(reader, rules, count) && count == frame->numbers;
}

std::optional<Frame> Frame::read(std::string_view text) {
  Frame frame;
  std::vector<std::size_t> opened;
  bool wants_number = true;
  for (const char mark : text) {
    if (mark == '(' && wants_number) {
      opened.push_back(frame.numbers);
    } else if (mark == ')' && !wants_number && !opened.empty()) {
      frame.brackets.push_back(static_cast<Subset>((1U << frame.numbers) - (1U << opened.back())));
      opened.pop_back();
    } else if (wants_number && frame.numbers < max_numbers &&
               (mark == '#' || (mark == '_' && !frame.missing_place))) {
      if (mark == '_') frame.missing_place = frame.numbers;
      ++frame.numbers;
      wants_number = false;
    } else if (!wants_number && (mark == '?' || plain_signs.find(mark) != plain_signs.npos)) {
      frame.signs[frame.numbers - 1] = mark == '?' ? Operator{} : static_cast<Operator>(mark);
      wants_number = true;
    } else {
      return std::nullopt;
    }
  }
  return opened.empty() && !wants_number ? std::optional(frame) : std::nullopt;
}

Rules::Rules(std::span<const Ratio> numbers, const Restrictions& restrictions)
    : numbers_(numbers),
      allowed_(set_of(restrictions.operators.empty() ? plain_signs : restrictions.operators) |
               bit_of(Operator::power)),
      required_(set_of(restrictions.required)),
      ordered_(restrictions.ordered || !restrictions.frame.empty()),
      may_skip_numbers_(restrictions.subset),
      no_brackets_(restrictions.no_brackets),
      frame_(Frame::read(restrictions.frame).value_or(Frame{})) {}

bool Rules::restrict_writing(const Restrictions& restrictions) {
  return restrictions.ordered || restrictions.no_brackets || restrictions.names_signs();
}

bool Rules::allows_step(const Tree& left, Operator op, const Tree& right) const {
  if ((allowed_ & bit_of(op)) == 0) return false;
  const int gap = std::countr_zero(right.places) - static_cast<int>(std::bit_width(left.places));
  if (ordered_ && (gap < 0 || (gap > 0 && !may_skip_numbers_) || !fits_frame(left, op, right)))
    return false;
  const auto lacks_brackets = [&](const Tree& part, int needed) {
    return !part.is_number() && precedence(part.op) < needed && !is_bracketed(part);
  };
  return !no_brackets_ ||
         !(lacks_brackets(left, needed_on_left(op)) || lacks_brackets(right, needed_on_right(op)));
}

Expression Rules::expression_of(const Tree& tree) const {
  if (tree.is_number()) return tree.expression();
  const Expression whole(expression_of(*tree.left), tree.op, expression_of(*tree.right));
  return is_bracketed(tree) ? whole.in_brackets() : whole;
}

bool Rules::is_bracketed(const Tree& part) const {
  return std::ranges::find(frame_.brackets, part.places) != frame_.brackets.end();
}

/// If no step straddles a pair of brackets, then what they hold is one part.
bool Rules::fits_frame(const Tree& left, Operator op, const Tree& right) const {
  const Operator given = frame_.signs[std::bit_width(left.places) - 1];
  const Subset places = left.places | right.places;
  return (given == Operator{} || given == op) &&
         std::ranges::all_of(frame_.brackets, [&](Subset held) {
           const Subset shared = places & held;
           return shared == 0 || shared == held || shared == places;
         });
}

}  // namespace bot24::solver
