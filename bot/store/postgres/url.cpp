#include "bot/store/postgres/url.hpp"

#include <libpq-fe.h>

#include <memory>

namespace bot24::store::postgres {

std::optional<std::string> find_url_fault(const std::string& url) {
  const std::string fault =
      "must be as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? % and spaces "
      "in the password percent-encoded, and only parameters that libpq knows";
  // Its own message would quote the password.
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) return fault;
  for (const auto* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) continue;
    // Part of a password that was not encoded lands in these, which failures quote.
    const std::string_view key = option->keyword;
    const std::string_view value = option->val;
    if ((key == "host" || key == "dbname") && value.find('@') != value.npos) return fault;
    if (key == "port" && value.find_first_not_of("0123456789,") != value.npos) return fault;
  }
  return std::nullopt;
}

}  // namespace bot24::store::postgres
