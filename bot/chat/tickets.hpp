#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bot24::chat {

/// A code that passes from one chat to another inside a message, as `24R-3f9a0c17be`.
struct Ticket {
  enum class Kind : char { receipt = 'R', league = 'G', kids_league = 'K' };
  static constexpr std::size_t code_length = 10;

  Kind kind = Kind::receipt;
  /// Lower-case hex.
  std::string code;

  std::string text() const { return std::string("24") + static_cast<char>(kind) + '-' + code; }
};

/// The first one anywhere in the text, in any case.
std::optional<Ticket> find_ticket(std::string_view text);

}  // namespace bot24::chat
