#pragma once

#include <vector>

#include "bot/store/connection.hpp"

namespace bot24::store::postgres {

/// SQL with its values, in the form that libpq takes.
struct Statement {
  std::string sql;
  /// Empty for NULL.
  std::vector<std::optional<std::string>> values;
  /// Each value's type, as PostgreSQL numbers them.
  std::vector<unsigned> types;

  /// Appends SQL that calls its own first value `$1`.
  void append(std::string_view more_sql, Connection::Values more_values = {});
};

}  // namespace bot24::store::postgres
