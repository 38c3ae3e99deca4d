#include "bot/cli/hands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/json.hpp>

#include "bot/chat/text.hpp"
#include "bot/cli/lines.hpp"
#include "bot/cli/progress.hpp"
#include "bot/cli/table.hpp"
#include "bot/commands/table.hpp"

namespace bot24::cli {
namespace {

/// A line may hold all that a model wrote on the way to its answer.
constexpr std::size_t max_line_bytes = 1'000'000;
/// Above the first hand: titles, and a header.
constexpr std::size_t max_heading_lines = 5;

void print_error(std::string_view message, bool json) {
  if (json) {
    std::cout << boost::json::object{{"error", message}} << '\n';
  } else {
    std::cout << "error: " << message << '\n';
  }
}

class LineReader {
 public:
  LineReader(bool has_answers, std::function<void(const Parameters&)> take)
      : table_(has_answers), take_(std::move(take)) {}

  /// False if the line is a heading.
  bool read(const std::string& line) {
    if (line.size() > max_line_bytes) throw BadInput("a line may have at most 1,000,000 bytes");
    const bool is_json = line[line.find_first_not_of(" \t")] == '{';
    if (line.find('\0') != std::string::npos || (!is_json && !chat::is_valid_utf8(line)))
      throw BadInput("this is not UTF-8 text; save the file as CSV UTF-8");
    if (is_json) {
      headings_left_ = 0;
      take_(site::api::parse_parameters(line));
      return true;
    }
    if (is_header(line) || (headings_left_ > 0 && has_date(line))) return skip_heading();
    try {
      const auto row = table_.read_row(line);
      if (!row) return true;
      take_(*row);
      headings_left_ = 0;
      return true;
    } catch (const BadInput&) {
      if (headings_left_ > 0 && could_be_title(line)) return skip_heading();
      throw;
    }
  }

 private:
  /// `n1,n2,n3,n4` is one, though chat would find a hand in it. `two, two, six, six` is none.
  bool is_header(const std::string& line) {
    if (!is_wordy(line)) return false;
    Table with_header = table_;
    if (!with_header.take_header(line)) return false;
    // Among the hands it takes a known name, as where two files were joined.
    if (headings_left_ == 0 && !with_header.knows_columns()) return false;
    if (line.find_first_of("0123456789") == std::string::npos) {
      const auto meaning = built_in_reader().read(line, {}).meaning;
      const auto* ask = reading::intent_in<reading::Ask>(meaning);
      if (ask != nullptr && !ask->exercises.empty()) return false;
    }
    table_ = std::move(with_header);
    if (table_.knows_columns()) headings_left_ = 0;
    return true;
  }

  bool skip_heading() {
    if (headings_left_ > 0) --headings_left_;
    return false;
  }

  Table table_;
  std::function<void(const Parameters&)> take_;
  std::size_t headings_left_ = max_heading_lines;
};

}  // namespace

const reading::Reader& built_in_reader() {
  static const wording::Catalogues catalogues;
  static const reading::Reader reader = commands::make_reader(catalogues);
  return reader;
}

Parameters parameters_of(const HandArguments& arguments) {
  Parameters parameters;
  for (const auto& [name, value] : arguments.parameters) parameters[name] = value;
  if (!arguments.words.empty())
    parameters["text"] = fmt::to_string(fmt::join(arguments.words, " "));
  return parameters;
}

bool reads_input(const HandArguments& arguments) {
  if (arguments.words.empty())
    throw BadInput("give a hand such as 3 3 8 8, or - to read one a line");
  return arguments.words == std::vector<std::string>{"-"};
}

void print_json(std::string object, const Parameters& line) {
  if (const auto* id = site::api::find(line, "id"))
    object.insert(object.size() - 1, R"(,"id":)" + boost::json::serialize(*id));
  std::cout << (object += '\n');
}

int with_streams(const HandArguments& arguments, int (*command)(const HandArguments&)) try {
  std::ios::sync_with_stdio(false);
  const int exit_code = command(arguments);
  if (!std::cout.flush()) throw std::runtime_error("cannot write the results");
  return exit_code;
} catch (const BadInput& error) {
  if (arguments.json) print_error(error.what(), true);
  throw;
}

int for_each_line(const HandArguments& arguments, bool has_answers,
                  const std::function<void(const Parameters&)>& take) {
  LineReader lines(has_answers, take);
  Progress progress;
  int exit_code = exit_ok;
  for (std::size_t number = 1; const auto line = read_line(max_line_bytes); ++number) {
    progress.show(number);
    try {
      if (is_blank(*line) || lines.read(*line)) continue;
      progress.clear();
      std::cerr << fmt::format("line {} is taken as a heading: {}\n", number,
                               chat::tidy_name(*line));
    } catch (const BadInput& error) {
      exit_code = exit_bad_input;
      print_error(fmt::format("line {}: {}", number, error.what()), arguments.json);
    }
  }
  return exit_code;
}

}  // namespace bot24::cli
