#include "bot/service/rooms/rooms.hpp"

#include <set>

#include "bot/service/chat_transaction.hpp"
#include "bot/service/names.hpp"
#include "bot/service/rooms/match_results.hpp"

namespace bot24::service {
namespace {

/// Empties the names that may no longer be shown.
void screen_names(store::Transaction& tables, const Context& context, const game::Chat& room,
                  auto& people) {
  std::vector<std::string> ids;
  for (const auto& person : people) ids.push_back(person.id);
  auto identities = tables.players.identities(room, std::move(ids));
  for (auto& person : people) {
    store::Identity& then = identities[person.id];
    then.seat = person.name;
    person.name = shown_name(context, room, then);
  }
}

/// Those with points in the latest match who have given up their seats.
std::vector<store::NameHolder> departed_from(store::Transaction& tables, const game::Chat& room,
                                             const RoomView& view) {
  std::vector<store::NameHolder> departed;
  const game::Match* match = view.state.latest_match();
  if (match == nullptr) return departed;
  std::set<std::string_view> seated;
  for (const auto& member : view.members) seated.insert(member.id);
  for (const auto& standing : match->standings) {
    const std::string& id = standing.player.id;
    if (!seated.contains(id)) departed.push_back({id, tables.results.last_name_in(room.id, id)});
  }
  return departed;
}

}  // namespace

template <class Work>
auto Rooms::as(std::string store::Room::* role, const game::Chat& room, std::string user,
               Work work) {
  return transact(
      context_.store, room, [role, room, user = std::move(user), work](store::Transaction& tables) {
        using Result = decltype(work(tables, store::Room{}));
        const auto found = tables.rooms.find(room.id);
        const bool may = found && (*found).*role == user && !tables.bans.has(room.platform, user);
        return may ? work(tables, *found) : Result{};
      });
}

awaitable<RoomEntry> Rooms::enter(game::Chat room, store::NameHolder person) {
  return transact(context_.store, room, [this, room, person](store::Transaction& tables) {
    return Seating{tables, context_, room}.admit(person);
  });
}

awaitable<void> Rooms::leave(game::Chat room, std::string player) {
  auto leaving = transact(context_.store, room, [&](store::Transaction& tables) {
    Seating{tables, context_, room}.leave(player);
  });
  co_await std::move(leaving);
}

awaitable<ClaimState> Rooms::claim_seat(game::Chat room, store::NameHolder asker) {
  return transact(context_.store, room, [this, room, asker](store::Transaction& tables) {
    return Seating{tables, context_, room}.claim(asker);
  });
}

awaitable<ClaimState> Rooms::state_of_claim(game::Chat room, store::NameHolder asker) {
  return read(context_.store, [this, room, asker](store::Transaction& tables) {
    return Seating{tables, context_, room}.state_of_claim(asker);
  });
}

awaitable<std::optional<RoomView>> Rooms::view(game::Chat room) {
  return read(context_.store, [this, room](store::Transaction& tables) -> std::optional<RoomView> {
    const auto found = tables.rooms.find(room.id);
    if (!found) return std::nullopt;
    RoomView view{*found,
                  tables.chats.load(room),
                  tables.names.all_in(room),
                  tables.rooms.removed_players(room.id),
                  tables.bans.in_room(room, found->maker),
                  tables.seat_claims.all_in(room.id)};
    view.departed = departed_from(tables, room, view);
    screen_names(tables, context_, room, view.departed);
    screen_names(tables, context_, room, view.removed);
    // Whoever has a name with a word that was blocked since is asked for another.
    std::erase_if(view.members, [&](const auto& member) {
      return context_.blocked_words.found_in(member.name) ||
             std::ranges::count(view.banned, member.id) > 0;
    });
    return view;
  });
}

awaitable<OwnRooms> Rooms::made_by(std::string maker) {
  // Over thirty a day, for as long as they are kept.
  constexpr std::size_t max_matches = 1000;
  return context_.read_at_length([this, maker](store::Transaction& tables) {
    if (tables.bans.has(context_.rooms->platform, maker)) return OwnRooms{};
    return OwnRooms{tables.rooms.made_by(maker),
                    tables.results.kept_for(maker, context_.now() - results_lifetime, max_matches)};
  });
}

awaitable<std::optional<store::MatchResults>> Rooms::results(store::MatchId match,
                                                             std::optional<std::string> maker) {
  const auto look_up = [this, match, asker = std::move(maker)](store::Transaction& tables) {
    const game::Chat room{context_.rooms->platform, match.room, true};
    const std::string owner = asker ? *asker : tables.results.maker_of(match.room);
    auto results = tables.results.find(match, owner, context_.now() - results_lifetime);
    if (is_banned_anywhere(tables, context_, owner)) results.reset();
    if (results) screen_names(tables, context_, room, results->players);
    return results;
  };
  return context_.read_at_length(look_up);
}

awaitable<std::string> Rooms::host_of(game::Chat room) {
  return read(context_.store, [room](store::Transaction& tables) {
    return tables.rooms.find(room.id).value_or(store::Room{}).host;
  });
}

awaitable<std::optional<std::string>> Rooms::with_code(std::string code) {
  return read(context_.store, [this, code](store::Transaction& tables) {
    return tables.rooms.with_code(code, context_.now());
  });
}

awaitable<void> Rooms::tell(game::Chat room, game::Event event) {
  auto telling = transact(context_.store, room, [&](store::Transaction& tables) {
    play_event(tables, context_, room, event);
  });
  co_await std::move(telling);
}

awaitable<bool> Rooms::set_locked(game::Chat room, std::string maker, bool locked) {
  return as(&store::Room::maker, room, std::move(maker),
            [room, locked](store::Transaction& tables, const store::Room& found) {
              tables.rooms.save(room.id, {found.host, found.maker, locked});
              return true;
            });
}

awaitable<bool> Rooms::rule_on(game::Chat room, std::string maker, SeatRuling ruling,
                               std::string player) {
  return as(&store::Room::maker, room, std::move(maker),
            [this, room, ruling, player](store::Transaction& tables, const store::Room&) {
              (Seating{tables, context_, room}.*ruling)(player);
              return true;
            });
}

awaitable<bool> Rooms::hand_over(game::Chat room, std::string host, std::string member) {
  return as(&store::Room::host, room, std::move(host),
            [room, member](store::Transaction& tables, const store::Room& found) {
              if (tables.names.held_in(room, member).empty()) return false;
              tables.rooms.save(room.id, {member, found.maker, found.locked});
              return true;
            });
}

awaitable<std::string> Rooms::show_code(game::Chat room, std::string host,
                                        std::function<std::string()> new_code) {
  return as(&store::Room::host, room, std::move(host),
            [this, room, new_code](store::Transaction& tables, const store::Room&) {
              const auto now = context_.now();
              if (auto code = tables.rooms.renew_code(room.id, now, now + code_lifetime))
                return *code;
              std::string code = new_code();
              while (!tables.rooms.set_code(room.id, code, now, now + code_lifetime))
                code = new_code();
              return code;
            });
}

}  // namespace bot24::service
