#include "bot/cli/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <boost/tokenizer.hpp>
#include <regex>

#include "bot/cli/commands.hpp"

namespace bot24::cli {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view digits = "0123456789";

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
/// Each byte of a character beyond ASCII counts.
bool is_letter(char byte) {
  return (byte & 0x80) != 0 || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

char separator_in(std::string_view line) {
  bool is_quoted = false;
  for (const char byte : line) {
    if (byte == '"') is_quoted = !is_quoted;
    if (!is_quoted && (byte == ';' || byte == '\t')) return byte;
  }
  return ',';
}

/// Without a number format's `.00` or `,00`, or the comma or space of `1,000`.
void drop_number_format(std::string& cell, char separator) {
  for (const char* narrow_space : {"\u00a0", "\u202f"}) boost::replace_all(cell, narrow_space, " ");
  const auto mark = cell.find_first_not_of(digits, cell.starts_with('-') ? 1 : 0);
  if (mark == 0 || mark == std::string::npos) return;
  const std::string_view rest = std::string_view(cell).substr(mark + 1);
  const char sign = cell[mark];
  if ((sign == '.' || sign == ',') && (rest == "0" || rest == "00")) {
    cell.erase(mark);
  } else if ((sign == ',' || sign == ' ') && rest.size() == 3 &&
             std::ranges::all_of(rest, is_digit)) {
    if (separator == ';' && sign == ',')
      throw BadInput(fmt::format("{} may be a decimal: save it without a comma", cell));
    cell.erase(mark, 1);
  }
}

Cells cells_of(std::string_view line, char separator) {
  using Splitter = boost::escaped_list_separator<char>;
  const Splitter splitter("", std::string(1, separator), "\"");
  Cells cells;
  for (const auto& cell :
       boost::tokenizer<Splitter, std::string_view::const_iterator>(line, splitter))
    cells.push_back(
        boost::trim_copy_if(cell, [](char byte) { return byte == ' ' || byte == '\t'; }));
  return cells;
}

/// `first`, `Card 1` or `#`, and not a card or a list of numbers.
bool is_label(const std::string& cell) {
  const auto end_of_number = cell.find_first_not_of(digits, cell.find_first_of(digits));
  const bool is_card =
      cell.size() == 1 && std::string_view("JQKjqk").find(cell[0]) != std::string_view::npos;
  return cell.empty() || cell == "#" ||
         (is_letter(cell[0]) && !is_card &&
          cell.find_first_of(digits, end_of_number) == std::string::npos);
}

/// `hand` is a whole one, `rules` adds words to it, and `number` is any other name.
std::string_view column_named(std::string name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> names{{
      {"hand", "|numbers|nums|hand|cards|text|puzzle|puzzles|exercise|question|题目|数字|牌|"},
      {"rules", "|rule|rules|要求|规则|"},
      {"answer", "|answer|expression|response|答案|算式|"},
      {"id", "|id|#|no|no.|index|row|rank|序号|编号|题号|"},
      {"",
       "||name|date|level|difficulty|note|notes|comment|solution|solutions|姓名|日期|难度|备注|"
       "解法|"},
  }};
  boost::to_lower(name, std::locale::classic());
  for (const auto& [column, list] : names) {
    if (list.find("|" + name + "|") != std::string_view::npos) return column;
  }
  if (name.starts_with("target") || name.starts_with("goal") || name.starts_with("目标"))
    return "target";
  const auto* parameter = std::ranges::find(site::api::hand_parameters, name);
  return parameter != site::api::hand_parameters.end() ? *parameter : "number";
}

bool is_list(std::string_view cell) {
  return cell.find_first_not_of("0123456789 ,") == std::string_view::npos &&
         cell.find_first_of(" ,") != std::string_view::npos;
}

std::string hand_in(Cells cells, char separator) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  const auto filled = std::ranges::count(cells, false, &std::string::empty);
  // A gap among too few numbers stays, since a lost number must not pass for a smaller hand.
  if (filled == 1 || std::cmp_greater_equal(filled, game::cards_in_hand)) std::erase(cells, "");
  if (cells.size() == 1) return cells.front();
  for (std::string& cell : cells) {
    drop_number_format(cell, separator);
    if (boost::iequals(cell, "n/a")) cell.clear();
  }
  if (std::ranges::count_if(cells, is_list) > 1) throw BadInput("a line holds one hand");
  return fmt::to_string(fmt::join(cells, ", "));
}

}  // namespace

bool Table::take_header(std::string_view line) {
  const char separator = separator_in(line);
  const Cells cells = cells_of(line, separator);
  if (std::ranges::count(cells, false, &std::string::empty) < 2 ||
      !std::ranges::all_of(cells, is_label))
    return false;
  separator_ = separator;
  columns_.clear();
  for (const std::string& cell : cells) {
    // A name may stand for the empty cells after it too, as in `Numbers,,,,Target`.
    const bool goes_on = cell.empty() && !columns_.empty() &&
                         (columns_.back() == "hand" || columns_.back() == "number");
    columns_.push_back(goes_on ? columns_.back() : column_named(cell));
  }
  if (std::ranges::count(columns_, "number") == std::ssize(columns_)) columns_.clear();
  const bool has_hand = std::ranges::count(columns_, "hand") > 0;
  for (std::string_view& column : columns_) {
    if (column == "number" && has_hand) column = "";
    if (column == "number" || column == "hand") column = "text";
  }
  return true;
}

std::optional<site::api::Parameters> Table::read_row(std::string_view line) const {
  const char separator = knows_columns() ? separator_ : separator_in(line);
  Cells cells = cells_of(line, separator);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.empty()) return std::nullopt;
  if (knows_columns() && cells.size() > columns_.size())
    throw BadInput("it has more cells than the header");

  site::api::Parameters row;
  // A pupil who left the answer's cell empty has given a wrong answer, not a bad line.
  if (has_answers_ && std::ranges::count(columns_, "answer") > 0) {
    row["answer"] = "";
  } else if (has_answers_ && cells.size() > 1) {
    row["answer"] = cells.back();
    cells.pop_back();
  }
  Cells hand;
  std::string rules;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    std::string& cell = cells[place];
    const std::string_view column = knows_columns() ? columns_[place] : "text";
    if (column == "target") drop_number_format(cell, separator);
    if (column == "text") {
      hand.push_back(cell);
    } else if (cell.empty() || column.empty() || (column == "answer" && !has_answers_)) {
      continue;
    } else if (column == "rules") {
      rules += ", " + cell;
    } else {
      row[column] = cell;
    }
  }
  row["text"] = hand_in(std::move(hand), separator) + rules;
  return row;
}

bool is_wordy(std::string_view line) {
  return std::ranges::count_if(line, is_letter) >=
         std::max<std::ptrdiff_t>(1, std::ranges::count_if(line, is_digit));
}

bool could_be_title(std::string_view line) {
  int numbers = 0;
  for (auto at = line.find_first_of(digits); at != line.npos;
       at = line.find_first_of(digits, line.find_first_not_of(digits, at)))
    ++numbers;
  return is_wordy(line) && numbers < 3;
}

bool has_date(const std::string& line) {
  if (line.find("20") == std::string::npos) return false;
  static const std::regex date(R"(20\d\d([-/.]|年)\d\d?([-/.]|月)|\d[-/.]\d\d?[-/.]20\d\d)");
  return std::ranges::any_of(line, is_letter) && std::regex_search(line, date);
}

}  // namespace bot24::cli
