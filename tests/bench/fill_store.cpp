// fill_store FILE FIRST END stores the players from FIRST up to END, as the plugin API would have:
// each with a direct chat, a chosen name, a nickname, and a place on each of today's public
// rankings.
#include <fmt/format.h>

#include <algorithm>

#include "bot/store/store.hpp"

namespace {

using namespace bot24;

constexpr long players_per_commit = 20'000;

void add_player(store::Transaction& tables, long number, game::Date today) {
  const std::string id = fmt::format("p{:07}", number);
  const game::Chat chat{"api", id};
  const long wins = 1 + (number * 7919 % 200);
  tables.chats.save(chat, {}, {});
  tables.players.save(chat.platform, id, {.name = id});
  tables.names.claim(chat.platform, {}, {id, id}, id, game::Instant{game::Duration{number}});
  tables.players.note_visit(chat, id, fmt::format("小明妈妈 Ann{}", number));
  tables.scores.add({chat, 0}, today, {{id}, wins * 10, wins}, true);
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) {
    fmt::print(stderr, "Usage: fill_store FILE FIRST END\n");
    return 2;
  }
  const auto now = std::chrono::floor<game::Duration>(std::chrono::system_clock::now());
  const auto today = game::local_date(now, "Asia/Shanghai");
  const auto store = store::open({arguments[1]});
  const long end = std::stol(arguments[3]);
  for (long first = std::stol(arguments[2]); first < end; first += players_per_commit) {
    store::transact_and_wait(*store, {}, [&](store::Transaction& tables) {
      for (long number = first; number < std::min(first + players_per_commit, end); ++number) {
        add_player(tables, number, today);
      }
    });
  }
}
