#include <libpq-fe.h>

#include <filesystem>
#include <map>

#include "bot/store/store.hpp"

namespace bot24::store {
namespace {

using Parts = std::map<std::string, std::string>;

std::optional<Parts> parse_postgres_url(const std::string& url) {
  // libpq's error message would quote the password.
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) return std::nullopt;
  Parts parts;
  for (const auto* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  // Part of a password that was not encoded lands in these, which the log quotes.
  if ((parts["host"] + parts["dbname"]).find('@') != std::string::npos ||
      parts["port"].find_first_not_of("0123456789,") != std::string::npos) {
    return std::nullopt;
  }
  return parts;
}

}  // namespace

bool is_postgres(std::string_view url) {
  return url.starts_with("postgresql://") || url.starts_with("postgres://");
}

std::optional<std::string> find_url_fault(const std::string& url) {
  if (is_postgres(url)) {
    if (parse_postgres_url(url)) return std::nullopt;
    return "must be as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? % and "
           "spaces in the password percent-encoded, and only parameters that libpq knows";
  }
  // A URL gone wrong must not become a file's name, which is logged, password and all.
  for (const auto* sign : {":/", "postgres:", "postgresql:", "host=", "dbname=", "password="}) {
    if (url.find(sign) != std::string::npos) {
      return "must be the path of a SQLite file, or start with postgresql://";
    }
  }
  return std::nullopt;
}

std::string name_of(const std::string& url) {
  if (!is_postgres(url)) return "the SQLite file " + std::filesystem::absolute(url).string();
  auto parts = parse_postgres_url(url).value_or(Parts{});
  std::string name = "PostgreSQL";
  for (const std::string key : {"host", "port", "dbname"}) {
    if (!parts[key].empty()) name.append(" ").append(key).append("=").append(parts[key]);
  }
  return name;
}

}  // namespace bot24::store
