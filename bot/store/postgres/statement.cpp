#include "bot/store/postgres/statement.hpp"

#include <charconv>

#include "bot/store/postgres/escaping.hpp"

namespace bot24::store::postgres {
namespace {

constexpr unsigned bigint_type = 20;
constexpr unsigned text_type = 25;

}  // namespace

void Statement::append(std::string_view more_sql, Connection::Values more_values) {
  // The store's SQL has no `$` but those of its parameters.
  for (std::size_t mark = 0; (mark = more_sql.find('$')) != std::string_view::npos;) {
    sql += more_sql.substr(0, mark + 1);
    more_sql.remove_prefix(mark + 1);
    std::size_t number = 0;
    const char* end = std::from_chars(more_sql.begin(), more_sql.end(), number).ptr;
    sql += std::to_string(values.size() + number);
    more_sql = {end, more_sql.end()};
  }
  sql += more_sql;

  for (const auto& value : more_values) {
    const auto* number = std::get_if<std::int64_t>(&value.content);
    const auto* text = std::get_if<std::string_view>(&value.content);
    auto& added = values.emplace_back();
    if (number != nullptr) added = std::to_string(*number);
    if (text != nullptr) added = escape(*text);
    types.push_back(text != nullptr ? text_type : bigint_type);
  }
}

}  // namespace bot24::store::postgres
