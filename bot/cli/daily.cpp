#include <fmt/format.h>

#include "bot/chat/message.hpp"
#include "bot/chat/wording/wording.hpp"
#include "bot/cli/setup.hpp"
#include "bot/game/daily.hpp"
#include "bot/game/zone.hpp"

namespace bot24::cli {

int print_daily(const ConfigFile& file, const std::string& date, const std::string& language) {
  const auto settings = require_setup(load_config(file)).service;
  const auto asked = game::parse_iso_date(date);
  if (!date.empty() && (!asked || *asked < game::first_daily_date)) {
    throw BadInput(fmt::format("--date must be a date such as 2026-12-25, from {} on",
                               game::iso_date(game::first_daily_date)));
  }

  if (!store::is_postgres(settings.store.url) && !std::filesystem::exists(settings.store.url)) {
    fmt::print(stderr,
               "bot24: making a new store, {}; a running service has its puzzles in its own\n",
               std::filesystem::absolute(settings.store.url).string());
  }
  const auto store = store::open(settings.store);
  const auto day = asked.value_or(game::local_date(store->now(), settings.rules.daily_zone));
  game::DailyPuzzle today;
  game::DailyPuzzle yesterday;
  store::transact_and_wait(*store, {}, [&](store::Transaction& transaction) {
    yesterday = transaction.puzzles.on(day - std::chrono::days{1});
    today = transaction.puzzles.on(day);
  });

  const chat::Catalogues catalogues(settings.wording_folder);
  // The accounts that can never push, and so need this, are WeChat's.
  const chat::Speaker speaker(catalogues[language.empty() ? "zh" : language], false,
                              chat::usual_reply_bytes);
  fmt::print("{}\n", chat::word(speaker, game::daily_post(today, yesterday, {})).text);
  return exit_ok;
}

}  // namespace bot24::cli
