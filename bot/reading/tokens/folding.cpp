#include "bot/reading/tokens/folding.hpp"

#include <utf8proc.h>

#include <array>
#include <optional>
#include <span>

namespace bot24::reading {
namespace {

/// Unicode's longest decomposition has 18 characters.
constexpr std::size_t max_decomposition = 32;

struct NumberBlock {
  char32_t first;
  char32_t last;
  int first_value;
};

/// Whole numbers in one character that Unicode does not decompose into digits.
constexpr std::array<NumberBlock, 7> number_blocks{{{U'Ⅰ', U'Ⅻ', 1},
                                                    {U'⓫', U'⓴', 11},
                                                    {U'⓵', U'⓾', 1},
                                                    {U'❶', U'❿', 1},
                                                    {U'➀', U'➉', 1},
                                                    {U'➊', U'➓', 1},
                                                    {U'🔟', U'🔟', 10}}};

const utf8proc_property_t& property_of(char32_t code) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
}

std::optional<int> pictured_number(char32_t code) {
  for (const auto& [first, last, first_value] : number_blocks) {
    if (code >= first && code <= last) return first_value + static_cast<int>(code - first);
  }
  if (code < U'🂡' || code > U'🃞') return std::nullopt;
  // Each suit takes a row of sixteen, with a knight between the jack and the queen.
  constexpr int knight = 12;
  const int rank = static_cast<int>(code % 16);
  if (rank == 0 || rank == knight || rank == 15) return std::nullopt;
  return rank < knight ? rank : rank - 1;
}

/// Every script has its digits in a row, from zero.
char ascii_digit(char32_t code) {
  char32_t zero = code;
  while (property_of(zero - 1).category == UTF8PROC_CATEGORY_ND) --zero;
  return static_cast<char>('0' + (code - zero) % 10);
}

bool is_exponent(char32_t code) {
  const auto& property = property_of(code);
  return property.category == UTF8PROC_CATEGORY_NO &&
         property.decomp_type == UTF8PROC_DECOMP_TYPE_SUPER;
}

void append_plain(char32_t code, std::string& folded) {
  if (code == '\n' || (code > ' ' && code < 0x7F)) {
    folded += static_cast<char>(code);
    return;
  }
  switch (code < 0x80 ? UTF8PROC_CATEGORY_CC
                      : static_cast<utf8proc_category_t>(property_of(code).category)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZS: folded += ' '; return;
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: folded += '\n'; return;
    case UTF8PROC_CATEGORY_CF: return;
    case UTF8PROC_CATEGORY_ND: folded += ascii_digit(code); return;
    default: break;
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto small = utf8proc_tolower(static_cast<utf8proc_int32_t>(code == U'’' ? '\'' : code));
  folded.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(small, bytes.data()));
}

void append_decomposed(char32_t code, std::string& folded) {
  constexpr auto options = static_cast<utf8proc_option_t>(  // NOLINT(*EnumCastOutOfRange): flags
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STRIPMARK);
  std::array<utf8proc_int32_t, max_decomposition> parts{};
  const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(),
                                             std::ssize(parts), options, nullptr);
  for (const auto part : std::span(parts).first(count > 0 ? static_cast<std::size_t>(count) : 0)) {
    append_plain(static_cast<char32_t>(part), folded);
  }
}

void append(char32_t code, char32_t previous, std::string& folded) {
  // Without its stroke, `≠` would say the opposite.
  if (code < 0x80 || code == U'≠') {
    append_plain(code, folded);
  } else if (const auto number = pictured_number(code)) {
    folded += ' ' + std::to_string(*number) + picture_end;
  } else if (is_exponent(code)) {
    if (!is_exponent(previous) && previous > ' ') folded += '^';
    append_decomposed(code, folded);
  } else if (property_of(code).category == UTF8PROC_CATEGORY_NO) {
    // `①②` is two numbers, not twelve.
    folded += ' ';
    append_decomposed(code, folded);
    folded += picture_end;
  } else {
    append_decomposed(code, folded);
  }
}

/// `on_character` is told how much of the text is taken, and how much that has given.
std::string fold_each(std::string_view text, auto on_character) {
  std::string folded;
  char32_t previous = 0;
  for (std::size_t taken = 0; taken < text.size();) {
    const auto [code, size] = chat::first_character(text.substr(taken));
    append(code, previous, folded);
    previous = code;
    taken += size;
    on_character(taken, folded.size());
  }
  return folded;
}

}  // namespace

bool is_letter(char32_t code) {
  const auto category = property_of(code).category;
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool is_alphabetic(char32_t code) { return is_letter(code) && property_of(code).charwidth < 2; }

std::string fold(std::string_view text) {
  return fold_each(text, [](std::size_t, std::size_t) {});
}

std::vector<std::size_t> unfolded_sizes(std::string_view text) {
  std::vector<std::size_t> sizes{0};
  fold_each(text, [&](std::size_t taken, std::size_t given) { sizes.resize(given + 1, taken); });
  return sizes;
}

}  // namespace bot24::reading
