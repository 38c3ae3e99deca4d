#include <fmt/format.h>

#include <fstream>

#include "bot/cli/wiring.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/service/owner/reports.hpp"
#include "bot/wording/cards/picture.hpp"

namespace bot24::cli {

namespace {

void write_picture(const std::string& path, const game::Hand& hand) {
  std::ofstream file(path, std::ios::binary);
  file << wording::draw_cards(hand).value() << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

}  // namespace

int print_daily(const ConfigFile& file, const std::string& date, const std::string& language,
                const std::optional<std::string>& picture) {
  const auto settings = require_wiring(load_config(file)).service;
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
  const wording::Catalogues catalogues(settings.wording_folder);
  // The accounts that can never push, and so need this, are WeChat's.
  const auto& catalogue = catalogues[language.empty() ? "zh" : language];
  chat::Reply post;
  store::transact_and_wait(*store, {}, [&](store::Transaction& tables) {
    post = service::post_for(day, tables, settings.rules, catalogue);
  });
  if (picture) write_picture(*picture, post.puzzle.value().numbers);
  fmt::print("{}\n", post.text);
  return exit_ok;
}

}  // namespace bot24::cli
