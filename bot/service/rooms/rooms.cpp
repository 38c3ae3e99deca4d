#include "bot/service/rooms/rooms.hpp"

#include "bot/service/chat_transaction.hpp"
#include "bot/service/names.hpp"
#include "bot/service/rooms/match_results.hpp"

namespace bot24::service {
namespace {

using Door = RoomEntry::Door;

RoomEntry admit_to_room(store::Transaction& tables, const Context& context, const game::Chat& chat,
                        const store::NameHolder& person) {
  tables.players.lock(chat.platform, person.id);
  if (tables.bans.has(chat.platform, person.id)) return {Door::banned};
  auto room = tables.rooms.find(chat.id);
  if (!room) return {Door::gone};
  if (std::ranges::count(tables.rooms.removed_players(chat.id), person.id) > 0)
    return {Door::removed};

  const bool is_member = !tables.names.held_in(chat, person.id).empty();
  // A room from another platform has no maker on the page, so it belongs to the first to open it.
  if (room->maker.empty() && room->host.empty() && !room->locked &&
      tables.names.count_in(chat) == 0)
    room->maker = person.id;
  // A teacher whose laptop went to sleep gets the room back.
  const bool takes_over = person.id == room->maker || (room->host.empty() && is_member);
  if (takes_over && person.id != room->host) {
    room->host = person.id;
    tables.rooms.save(chat.id, *room);
  }
  if (!is_member && person.id != room->host) {
    if (room->locked) return {Door::locked};
    if (tables.names.count_in(chat) >= context.rooms->seats_per_room) return {Door::full};
  }
  tables.rooms.touch(chat.id, context.now());
  RoomEntry entry{.belongs = is_member || person.id == room->host};
  if (!person.name.empty()) {
    entry.name_refusal =
        claim_name(tables, context, chat, person, tables.players.load(chat.platform, person.id));
    if (entry.name_refusal) return entry;
    entry.belongs = true;
  }
  return entry;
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
    return admit_to_room(tables, context_, room, person);
  });
}

awaitable<std::optional<RoomView>> Rooms::view(game::Chat room) {
  return read(context_.store, [this, room](store::Transaction& tables) -> std::optional<RoomView> {
    const auto found = tables.rooms.find(room.id);
    if (!found) return std::nullopt;
    RoomView view{*found, tables.chats.load(room), tables.names.all_in(room),
                  tables.rooms.removed_players(room.id), tables.bans.in_room(room, found->maker)};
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
    if (!results) return results;
    std::vector<std::string> ids;
    for (const auto& player : results->players) ids.push_back(player.id);
    auto identities = tables.players.identities(room, std::move(ids));
    for (auto& player : results->players) {
      store::Identity& then = identities[player.id];
      then.seat = player.name;
      player.name = shown_name(context_, room, then);
    }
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

awaitable<void> Rooms::call_roll(game::Chat room, std::vector<std::string> players) {
  auto calling = transact(context_.store, room, [this, room, players](store::Transaction& tables) {
    ChatTransaction transaction(tables, context_, room);
    transaction.play(game::event::RollCall{players});
    transaction.save();
    return true;
  });
  co_await std::move(calling);
}

awaitable<bool> Rooms::set_locked(game::Chat room, std::string maker, bool locked) {
  return as(&store::Room::maker, room, std::move(maker),
            [room, locked](store::Transaction& tables, const store::Room& found) {
              tables.rooms.save(room.id, {found.host, found.maker, locked});
              if (locked) tables.rooms.drop_code(room.id);
              return true;
            });
}

awaitable<bool> Rooms::remove_player(game::Chat room, std::string maker, std::string player) {
  return as(&store::Room::maker, room, std::move(maker),
            [this, room, player](store::Transaction& tables, const store::Room& found) {
              if (player == found.maker || tables.names.held_in(room, player).empty()) return true;
              tables.rooms.remove_player(room.id, player);
              tables.names.release(room.platform, room.id, player);
              ChatTransaction transaction(tables, context_, room);
              transaction.play(game::event::Barred{player});
              transaction.save();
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
