#include "bot/service/owner/reports.hpp"

#include "bot/game/daily/zone.hpp"
#include "bot/service/names.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::service {
namespace {

using NameState = PlayerReport::NameState;

constexpr std::size_t players_listed = 100;

NameState state_of_name(const std::string& name, bool is_chosen, const game::Player& player,
                        const Context& context) {
  if (name.empty()) return NameState::none;
  if (const auto objection = objection_to(name, player, context)) {
    return objection == game::NameRefusal::hidden ? NameState::hidden : NameState::blocked;
  }
  if (!is_chosen) return NameState::shown;
  if (player.name_approved) return NameState::approved;
  return context.rules.names_need_approval ? NameState::waiting : NameState::shown;
}

std::vector<PlayerReport> reports_on(const std::vector<store::PlayerId>& players,
                                     store::Transaction& tables, const Context& context) {
  std::vector<PlayerReport> reports;
  for (const auto& [platform, id, room] : players) {
    const game::Player player = tables.players.load(platform, id);
    const bool is_chosen = room.empty() && !player.name.empty();
    std::string name = room.empty() ? player.name : tables.names.held_in({platform, room}, id);
    if (name.empty()) name = tables.bans.name_of(platform, id);
    reports.push_back({platform, id, name, state_of_name(name, is_chosen, player, context),
                       tables.bans.has(platform, id), tables.scores.totals(platform, {id}).points});
  }
  return reports;
}

}  // namespace

awaitable<UsageReport> Reports::usage(int days) {
  co_await context_.save_usage();
  const auto gather = [&](store::Transaction& tables) {
    UsageReport report{today(), tables.usage.since(today() - std::chrono::days{days - 1})};
    for (const auto& platform : context_.platforms) {
      report.platforms.push_back({platform, tables.chats.count_subscribers(platform),
                                  tables.usage.activity_of(platform),
                                  tables.outbox.backlog(platform, context_.now())});
    }
    return report;
  };
  auto reading = context_.read_at_length(gather);
  co_return co_await std::move(reading);
}

awaitable<PlayersReport> Reports::players() {
  return context_.read_at_length([this](store::Transaction& tables) {
    std::vector<store::PlayerId> leaders;
    for (const auto& platform : context_.platforms) {
      for (auto& entry : tables.scores.top({{platform}, 0}, game::Period::all_time, {},
                                           game::intent::ranking_length)) {
        leaders.push_back({platform, std::move(entry.player.id)});
      }
    }
    return PlayersReport{reports_on(tables.names.unreviewed(players_listed), tables, context_),
                         reports_on(leaders, tables, context_),
                         reports_on(tables.names.latest_in_rooms(players_listed), tables, context_),
                         reports_on(tables.names.reviewed(players_listed), tables, context_),
                         reports_on(tables.bans.latest(players_listed), tables, context_)};
  });
}

awaitable<chat::Reply> Reports::daily_post(std::string language) {
  return transact(context_.store, {}, [this, language](store::Transaction& tables) {
    return post_for(today(), tables, context_.rules, context_.catalogues[language]);
  });
}

game::Date Reports::today() const {
  return game::local_date(context_.now(), context_.rules.daily_zone);
}

chat::Reply post_for(game::Date date, store::Transaction& tables, const game::Rules& rules,
                     const wording::Catalogue& catalogue) {
  const auto yesterday = tables.puzzles.on(date - game::one_day);
  auto post = wording::word(wording::ReplyWriter(catalogue),
                            game::outcome::DailyShown{tables.puzzles.on(date), yesterday,
                                                      solver::solve({yesterday.hand}).list.at(0)});
  // In a form that works in strict mode too, since the bot has not shown its readers the hand.
  post.text += "\n" + catalogue.say("daily.how_to_answer");
  if (!rules.daily_signature.empty()) post.text += "\n" + rules.daily_signature;
  return post;
}

}  // namespace bot24::service
