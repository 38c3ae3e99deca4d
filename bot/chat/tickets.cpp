#include "bot/chat/tickets.hpp"

#include <boost/algorithm/string.hpp>

namespace bot24::chat {

std::optional<Ticket> find_ticket(std::string_view text) {
  using enum Ticket::Kind;
  constexpr std::size_t prefix_length = 4;
  for (auto at = text.find("24"); at != std::string_view::npos; at = text.find("24", at + 1)) {
    const auto word = text.substr(at, prefix_length + Ticket::code_length);
    if (word.size() < prefix_length + Ticket::code_length || word[prefix_length - 1] != '-')
      continue;
    const auto code = boost::to_lower_copy(std::string(word.substr(prefix_length)));
    for (const auto kind : {receipt, league, kids_league}) {
      if (Ticket ticket{kind, code};
          boost::iequals(word, ticket.text()) && boost::all(code, boost::is_xdigit()))
        return ticket;
    }
  }
  return std::nullopt;
}

}  // namespace bot24::chat
