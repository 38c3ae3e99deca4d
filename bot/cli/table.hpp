#pragma once

#include <string>
#include <vector>

#include "bot/site/api/parameters.hpp"

namespace bot24::cli {

/// Reads the rows of a file of hands, as a person types it or a spreadsheet saves it.
class Table {
 public:
  /// With answers, the last cell of a row is one, unless a header names their column.
  explicit Table(bool has_answers) : has_answers_(has_answers) {}

  /// The `text` of its hand, and any `target` and `answer`. Empty for a row without cells.
  std::optional<site::api::Parameters> read_row(std::string_view line) const;

  /// Takes the line as the header if it could be one. The rows below are then read by its columns.
  bool take_header(std::string_view line);

 private:
  enum class Column { number, hand, target, answer, id, other };

  static Column column_named(std::string name);

  bool has_answers_;
  std::vector<Column> columns_;
  /// The header's. Without a header, each row has its own.
  char separator_ = 0;
};

/// Whether it is more words than numbers, as a title is.
bool could_be_title(std::string_view line);

}  // namespace bot24::cli
