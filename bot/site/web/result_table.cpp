#include "bot/site/web/result_table.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>

#include "bot/chat/names.hpp"
#include "bot/wording/notation.hpp"

namespace bot24::site::web {
namespace {

/// What a number, an amount, a date or a time may hold besides digits and ASCII signs. A longer
/// word comes before one that it contains.
constexpr auto words_in_values = std::to_array<std::string_view>(
    {"january",  "february", "march",    "april",  "june",    "july",      "august",   "september",
     "october",  "november", "december", "monday", "tuesday", "wednesday", "thursday", "friday",
     "saturday", "sunday",   "sept",     "jan",    "feb",     "mar",       "apr",      "may",
     "jun",      "jul",      "aug",      "sep",    "oct",     "nov",       "dec",      "mon",
     "tue",      "wed",      "thu",      "fri",    "sat",     "sun",       "am",       "pm",
     "上午",     "下午",     "年",       "月",     "日",      "时",        "分",       "秒",
     "¥",        "£",        "€",        "⁄"});
constexpr auto chinese_digits = std::to_array<std::string_view>(
    {"〇", "一", "二", "三", "四", "五", "六", "七", "八", "九", "十"});

/// Whether a spreadsheet would take it for a formula or a value: `=1+1`, `007`, `May 5`, `TRUE`.
bool would_be_computed(const std::string& name) {
  auto rest = chat::key_of_text(name);
  if (rest.find_first_of("=+-@#") == 0 || rest == "true" || rest == "false") return true;
  if (rest.find("月") != std::string::npos) {
    for (const auto digit : chinese_digits) boost::replace_all(rest, digit, "1");
  }
  for (const auto word : words_in_values) boost::replace_all(rest, word, "");
  // `e` is an exponent's, `t` joins a date to a time, and `a` and `p` are short for `am` and `pm`.
  const auto first = rest.find_first_not_of(".,:/-+%$()");
  return first != std::string::npos && std::isdigit(static_cast<unsigned char>(rest[first])) != 0 &&
         rest.find_first_not_of("0123456789.,:/-+%$()etap") == std::string::npos;
}

game::Effort effort_in(const store::HandResults& dealt, const std::string& player) {
  const auto found = dealt.efforts.find(player);
  return found == dealt.efforts.end() ? game::Effort{} : found->second;
}

}  // namespace

boost::json::object results_view(const store::MatchResults& results,
                                 const wording::Catalogue& catalogue, const wording::Tags& tags) {
  boost::json::array hands;
  for (const auto& dealt : results.hands) hands.push_back(boost::json::value_from(dealt.hand));
  boost::json::array players;
  for (const auto& player : results.players) {
    boost::json::array efforts;
    for (const auto& dealt : results.hands) {
      const game::Effort effort = effort_in(dealt, player.id);
      boost::json::object view{{"hints", effort.hints}};
      if (effort.taken) view["taken"] = effort.taken->count();
      efforts.push_back(std::move(view));
    }
    players.push_back(
        boost::json::object{{"name", tags.name_or_tag(player.name, player.id, catalogue)},
                            {"points", player.points},
                            {"efforts", std::move(efforts)}});
  }
  return {{"hands", std::move(hands)}, {"players", std::move(players)}};
}

ResultTable result_table(const store::MatchResults& results, const wording::Catalogue& catalogue,
                         const wording::Tags& tags) {
  const auto say = [&](const std::string& key, const wording::Arguments& values = {}) {
    return catalogue.say("web.results." + key, values);
  };
  ResultTable table{{say("name"), say("points"), say("solved"), say("hints")}};
  int number = 0;
  for (const auto& dealt : results.hands) {
    const wording::Arguments values{{"number", std::to_string(++number)},
                                    {"hand", wording::spaced(dealt.hand)}};
    table[0].insert(table[0].end(), {say("seconds_for", values), say("hints_for", values)});
  }
  for (const auto& player : results.players) {
    std::vector<std::string> cells;
    int solved = 0;
    int hints = 0;
    for (const auto& dealt : results.hands) {
      const game::Effort effort = effort_in(dealt, player.id);
      solved += effort.taken ? 1 : 0;
      hints += effort.hints;
      cells.push_back(
          effort.taken ? fmt::format("{:.1f}", std::chrono::duration<double>(*effort.taken).count())
                       : "");
      cells.push_back(std::to_string(effort.hints));
    }
    cells.insert(cells.begin(),
                 {tags.name_or_tag(player.name, player.id, catalogue),
                  std::to_string(player.points), std::to_string(solved), std::to_string(hints)});
    table.push_back(std::move(cells));
  }
  return table;
}

std::string to_csv(const ResultTable& table) {
  // Without this mark, Excel reads the file in the system's old code page.
  std::string csv = "\xEF\xBB\xBF";
  for (auto cells : table) {
    if (would_be_computed(cells.front())) cells.front().insert(0, "'");
    for (auto& cell : cells) cell = '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
    csv += fmt::format("{}\r\n", fmt::join(cells, ","));
  }
  return csv;
}

}  // namespace bot24::site::web
