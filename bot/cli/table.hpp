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

  /// The `text` of its hand, and what its other columns hold. Empty for a row without cells.
  std::optional<site::api::Parameters> read_row(std::string_view line) const;

  /// Takes the line as the header if it could be one. The rows below are then read by its columns.
  bool take_header(std::string_view line);

  /// Whether a header has said what some column holds, as `a,b,c,d` does not.
  bool knows_columns() const { return !columns_.empty(); }

 private:
  bool has_answers_;
  /// The parameter that each column gives, or nothing. Those of `text` are joined.
  std::vector<std::string_view> columns_;
  /// The header's. Without known columns, each row has its own.
  char separator_ = 0;
};

/// Whether it has more letters than digits, as a header and a title do.
bool is_wordy(std::string_view line);

/// Whether it is wordy, and has too few numbers for a hand that lost one.
bool could_be_title(std::string_view line);

/// Whether it has a date such as 2027-01-04 or 4/1/2027, which chat could take for a hand.
bool has_date(const std::string& line);

}  // namespace bot24::cli
