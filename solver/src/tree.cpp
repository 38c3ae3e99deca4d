#include "tree.hpp"

#include <bit>
#include <cmath>

namespace bot24::solver {

Expression Tree::expression() const {
  Expression written(0);
  written.size_ = numbers;
  int* number = written.numbers_.data();
  Operator* symbol = written.symbols_.data();
  const auto write = [&](const auto& self, const Tree& part) -> void {
    *symbol++ = part.op;
    if (part.is_number()) {
      *number++ = static_cast<int>(part.worth.value);
      return;
    }
    self(self, *part.left);
    self(self, *part.right);
  };
  write(write, *this);
  return written;
}

Tree leaf_of(Worth number, Subset places) {
  // Any number but 0 and 1 needs only a code of its own.
  const double size = std::abs(number.value);
  const Form of_size = Form::of(size == 0 || size == 1 ? static_cast<std::int64_t>(size)
                                                       : std::bit_cast<std::int64_t>(size));
  const Form form = number.value < 0 ? -of_size : of_size;
  return {.worth = number, .form_a = form, .form_b = form, .places = places};
}

}  // namespace bot24::solver
