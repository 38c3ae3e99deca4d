#include "bot/cli/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <boost/tokenizer.hpp>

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

/// Without a number format's `.00` or `,00`, or the comma of `1,000`.
void drop_number_format(std::string& cell, char separator) {
  const auto mark = cell.find_first_not_of(digits, cell.starts_with('-') ? 1 : 0);
  if (mark == 0 || mark == std::string::npos || (cell[mark] != '.' && cell[mark] != ',')) return;
  const std::string_view rest = std::string_view(cell).substr(mark + 1);
  if (rest == "0" || rest == "00") {
    cell.erase(mark);
  } else if (cell[mark] == ',' && rest.size() == 3 && std::ranges::all_of(rest, is_digit)) {
    if (separator == ';')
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

std::string hand_in(Cells cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  cells.erase(cells.begin(), std::ranges::find_if_not(cells, &std::string::empty));
  // A gap among too few numbers stays, since a lost number must not pass for a smaller hand.
  const auto filled = std::ranges::count(cells, false, &std::string::empty);
  if (std::cmp_greater_equal(filled, game::cards_in_hand)) std::erase(cells, "");
  return fmt::to_string(fmt::join(cells, ", "));
}

}  // namespace

Table::Column Table::column_named(std::string name) {
  constexpr std::array<std::pair<Column, std::string_view>, 5> names{{
      {Column::hand, "|numbers|nums|hand|cards|puzzle|puzzles|exercise|question|题目|数字|牌|"},
      {Column::target, "|target|goal|目标|目标数|"},
      {Column::answer, "|answer|expression|response|答案|算式|"},
      {Column::id, "|id|#|no|no.|index|row|rank|序号|编号|题号|"},
      {Column::other,
       "||name|date|level|difficulty|note|notes|comment|solution|solutions|"
       "姓名|日期|难度|备注|解法|"},
  }};
  boost::to_lower(name, std::locale::classic());
  for (const auto& [column, list] : names) {
    if (list.find("|" + name + "|") != std::string_view::npos) return column;
  }
  return Column::number;
}

bool Table::take_header(std::string_view line) {
  const char separator = separator_in(line);
  const Cells cells = cells_of(line, separator);
  if (std::ranges::count(cells, false, &std::string::empty) < 2 ||
      !std::ranges::all_of(cells, is_label))
    return false;
  separator_ = separator;
  columns_.clear();
  std::ranges::transform(cells, std::back_inserter(columns_), column_named);
  // A name may stand for the empty cells after it too, as in `Numbers,,,,Target`.
  for (std::size_t place = 1; place < cells.size(); ++place) {
    if (cells[place].empty() && columns_[place - 1] <= Column::hand)
      columns_[place] = columns_[place - 1];
  }
  if (std::ranges::count(columns_, Column::hand) > 0)
    std::ranges::replace(columns_, Column::number, Column::other);
  std::ranges::replace(columns_, Column::hand, Column::number);
  // Its names are none that this knows, so it may as well be a title with a comma in it.
  if (std::ranges::count(columns_, Column::number) == std::ssize(columns_)) separator_ = 0;
  return true;
}

std::optional<site::api::Parameters> Table::read_row(std::string_view line) const {
  const char separator = separator_ != 0 ? separator_ : separator_in(line);
  Cells cells = cells_of(line, separator);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.empty()) return std::nullopt;
  if (separator_ != 0 && cells.size() > columns_.size())
    throw BadInput("it has more cells than the header");

  site::api::Parameters row;
  if (has_answers_ && std::ranges::count(columns_, Column::answer) == 0 && cells.size() > 1) {
    row["answer"] = cells.back();
    cells.pop_back();
  }
  Cells hand;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    std::string& cell = cells[place];
    const Column column = place < columns_.size() ? columns_[place] : Column::number;
    if (column == Column::number || column == Column::target) drop_number_format(cell, separator);
    if (column == Column::number) hand.push_back(cell);
    if (column == Column::target && !cell.empty()) row["target"] = cell;
    if (column == Column::answer && has_answers_) row["answer"] = cell;
    if (column == Column::id) row["id"] = cell;
  }
  // A pupil who left the answer's cell empty has given a wrong answer, not a bad line.
  if (has_answers_ && std::ranges::count(columns_, Column::answer) > 0) row.emplace("answer", "");
  row["text"] = hand_in(std::move(hand));
  return row;
}

bool could_be_title(std::string_view line) {
  return std::ranges::count_if(line, is_letter) >=
         std::max<std::ptrdiff_t>(1, std::ranges::count_if(line, is_digit));
}

}  // namespace bot24::cli
