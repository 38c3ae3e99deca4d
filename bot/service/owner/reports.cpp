#include "bot/service/owner/reports.hpp"

#include "bot/game/daily/zone.hpp"
#include "bot/service/context.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::service {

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
  post.text += "\n" + catalogue.say("daily.how_to_answer");
  if (!rules.daily_signature.empty()) post.text += "\n" + rules.daily_signature;
  return post;
}

}  // namespace bot24::service
