#include "bot/service/queries.hpp"

#include "bot/game/daily/zone.hpp"
#include "bot/service/context.hpp"

namespace bot24::service {

awaitable<ChatView> Queries::direct_chat(chat::Message message, std::optional<game::Date> earlier,
                                         game::Series series) {
  ChatView view;
  auto done = read(context_.store, [&](store::Transaction& tables) {
    const std::string& platform = message.chat.platform;
    view = {.state = tables.chats.load(message.chat),
            .player = tables.players.load(platform, message.user.id),
            .totals = tables.scores.totals(platform, {message.user.id}),
            .signature = context_.rules.daily_signature};
    const auto& zone = game::zone_of(view.state, context_.rules, &message.device_zone);
    const auto puzzle_on = [&](game::Date date) {
      return series == game::Series::kids ? game::kids_daily_puzzle(date)
                                          : tables.puzzles.up_to(date).back();
    };
    view.today = puzzle_on(game::local_date(context_.now(), zone));
    view.midnight = game::local_instant(view.today.date + game::one_day, {}, zone);
    if (earlier && *earlier < view.today.date) {
      auto puzzle = puzzle_on(*earlier);
      if (!puzzle.hand.empty()) view.earlier = std::move(puzzle);
    }
  });
  co_await std::move(done);
  if (view.today.hand.empty()) {
    // The first to ask for a date's puzzle stores it.
    auto chosen = transact(context_.store, {}, [&](store::Transaction& tables) {
      view.today = tables.puzzles.on(view.today.date);
    });
    co_await std::move(chosen);
  }
  co_return view;
}

awaitable<std::string> Queries::chosen_zone(game::Chat chat) {
  return read(context_.store, [chat = std::move(chat)](store::Transaction& tables) {
    return tables.chats.load(chat).settings.zone;
  });
}

awaitable<std::vector<store::Backlog>> Queries::backlog() {
  return context_.read_at_length([this](store::Transaction& tables) {
    std::vector<store::Backlog> all;
    all.reserve(context_.platforms.size());
    for (const auto& platform : context_.platforms) {
      all.push_back(tables.outbox.backlog(platform, context_.now()));
    }
    return all;
  });
}

}  // namespace bot24::service
