#include "bot/service/queries.hpp"

#include "bot/game/daily/zone.hpp"
#include "bot/service/context.hpp"
#include "bot/service/names.hpp"

namespace bot24::service {
namespace {

/// A main puzzle that nobody has asked for yet has no hand.
game::DailyPuzzle known_puzzle(store::Transaction& tables, game::Series series, game::Date date) {
  return series == game::Series::kids ? game::kids_daily_puzzle(date)
                                      : tables.puzzles.up_to(date).back();
}

}  // namespace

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
    view.today = known_puzzle(tables, series, game::local_date(context_.now(), zone));
    view.midnight = game::local_instant(view.today.date + game::one_day, {}, zone);
    if (earlier && *earlier < view.today.date) {
      auto puzzle = known_puzzle(tables, series, *earlier);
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

awaitable<std::vector<RankedSolver>> Queries::daily_ranking(game::Chat chat, std::string user,
                                                            game::Date date) {
  return read(context_.store, [this, chat, user, date](store::Transaction& tables) {
    std::vector<RankedSolver> lines;
    std::vector<std::string> ids;
    const auto add = [&](std::size_t ahead, const game::DailySolver& solver) {
      if (!solver.is_placed || std::ranges::count(ids, solver.player.id) > 0) return;
      lines.push_back({.place = ahead + 1, .solver = solver});
      ids.push_back(solver.player.id);
    };
    for (const auto& solver : tables.daily_solvers.top(chat, date, game::intent::ranking_length))
      add(lines.size(), solver);
    if (const auto own = tables.daily_solvers.place_of(chat, date, user))
      add(own->ahead, own->entry);
    auto identities = tables.players.identities(chat, ids);
    for (auto& line : lines)
      line.name = shown_name(context_, chat, identities[line.solver.player.id]);
    return lines;
  });
}

awaitable<game::Hand> Queries::daily_hand(std::optional<game::Date> date, game::Series series) {
  const game::Date today = game::local_date(context_.now(), context_.rules.daily_zone);
  return read(context_.store,
              [today, day = date.value_or(today), series](store::Transaction& tables) {
                if (day < game::first_daily_date || day > today) return game::Hand{};
                return known_puzzle(tables, series, day).hand;
              });
}

awaitable<std::vector<std::optional<game::Round>>> Queries::open_rounds(
    std::vector<game::Chat> chats) {
  return read(context_.store, [chats = std::move(chats)](store::Transaction& tables) {
    std::vector<std::optional<game::Round>> rounds;
    rounds.reserve(chats.size());
    for (const auto& chat : chats) rounds.push_back(tables.chats.load(chat).round);
    return rounds;
  });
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
