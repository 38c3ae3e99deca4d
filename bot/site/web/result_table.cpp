#include "bot/site/web/result_table.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "bot/chat/names.hpp"
#include "bot/chat/wording/notation.hpp"
#include "bot/site/web/room_frames.hpp"

namespace bot24::site::web {
namespace {

/// A spreadsheet takes such a name for a formula, or for a number or a date, as it does `007`.
bool would_be_computed(const std::string& name) {
  const auto key = chat::key_of_text(name);
  return key.find_first_of("=+-@") == 0 || key.find_first_not_of("0123456789.,:/-%e") == key.npos;
}

}  // namespace

ResultTable result_table(const service::RoomView& view, const chat::Catalogue& catalogue) {
  const auto say = [&](const std::string& key, const chat::Arguments& values = {}) {
    return catalogue.say("web.results." + key, values);
  };
  ResultTable table{{say("name"), say("points"), say("solved"), say("hints")}};
  int number = 0;
  for (const auto& dealt : view.results) {
    const chat::Arguments values{{"number", std::to_string(++number)},
                                 {"hand", chat::spaced(dealt.hand)}};
    table[0].insert(table[0].end(), {say("seconds_for", values), say("hints_for", values)});
  }
  for (const auto& [player, points, wins] : standings_in(view)) {
    std::vector<std::string> cells;
    int solved = 0;
    int hints = 0;
    for (const auto& dealt : view.results) {
      const auto found = dealt.efforts.find(player.id);
      const game::Effort effort = found == dealt.efforts.end() ? game::Effort{} : found->second;
      solved += effort.taken ? 1 : 0;
      hints += effort.hints;
      cells.push_back(
          effort.taken ? fmt::format("{:.1f}", std::chrono::duration<double>(*effort.taken).count())
                       : "");
      cells.push_back(std::to_string(effort.hints));
    }
    cells.insert(cells.begin(),
                 {player.name.empty() ? catalogue.say("web.race.someone") : player.name,
                  std::to_string(points), std::to_string(solved), std::to_string(hints)});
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
