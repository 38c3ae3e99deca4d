#include "bot/service/names.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

#include "bot/chat/links.hpp"
#include "bot/service/random_id.hpp"
#include "bot/wording/name_marks.hpp"

namespace bot24::service {
namespace {

using game::NameRefusal;

/// The last number that was put after each name, by its platform, room and key.
using Numbers = std::map<std::array<std::string, 3>, int>;

void claim_old_name(store::Transaction& tables, const store::PlayerId& who, Numbers& numbers,
                    game::Instant now) {
  const auto& [platform, id, room] = who;
  tables.players.lock(platform, id);
  // Before there were seats, a room went by the name in the player's record.
  auto [player, nickname, seat, is_banned] =
      tables.players.identities({platform, room}, {id}).at(id);
  const std::string wanted = player.name.empty() ? nickname : player.name;
  if (wanted.empty()) return tables.names.release(platform, room, id);
  std::string name = wanted;
  while (!tables.names.claim(platform, room, {id, name}, chat::key_of_text(name), now)) {
    int& number = numbers.try_emplace({platform, room, chat::key_of_text(wanted)}, 1).first->second;
    name = fmt::format("{} ({})", wanted, ++number);
  }
  if (room.empty() && std::exchange(player.name, name) != name)
    tables.players.save(platform, id, player);
}

/// No user's id has a control character.
constexpr char seat_mark = '\t';

/// Takes the ids of seats out of the list, and gives their names.
std::map<std::string, std::string> take_seat_names(store::Transaction& tables,
                                                   const Context& context,
                                                   std::vector<std::string>& ids) {
  std::map<std::string, std::string> names;
  std::erase_if(ids, [&](const std::string& id) {
    const auto mark = id.find(seat_mark);
    if (mark == std::string::npos || !context.rooms) return false;
    const game::Chat room{context.rooms->platform, id.substr(0, mark), true};
    const std::string visitor = id.substr(mark + 1);
    names[id] = shown_name(context, room, tables.players.identities(room, {visitor})[visitor]);
    return true;
  });
  return names;
}

}  // namespace

std::string id_across_platforms(const Context& context, const std::string& platform,
                                const std::string& user) {
  return context.is_page(platform) ? user : platform + ":" + user;
}

bool is_banned_anywhere(store::Transaction& tables, const Context& context, const std::string& id) {
  const auto colon = id.find(':');
  return colon == std::string::npos ? tables.bans.has(context.rooms->platform, id)
                                    : tables.bans.has(id.substr(0, colon), id.substr(colon + 1));
}

std::string id_of_seat(const std::string& room, const std::string& visitor) {
  return room + seat_mark + visitor;
}

std::optional<NameRefusal> objection_to(const std::string& name, const game::Player& player,
                                        const Context& context) {
  if (chat::key_of_text(name).empty()) return NameRefusal::blank;
  if (context.blocked_words.found_in(name)) return NameRefusal::blocked;
  if (chat::BlockedWords(player.hidden_names).found_in(name)) return NameRefusal::hidden;
  return std::nullopt;
}

std::optional<NameRefusal> claim_name(store::Transaction& tables, const Context& context,
                                      const game::Chat& room, const store::NameHolder& person,
                                      const game::Player& record) {
  if (const auto objection = objection_to(person.name, record, context)) return objection;
  const bool is_theirs = tables.names.claim(room.platform, room.id, person,
                                            chat::key_of_text(person.name), context.now());
  return is_theirs ? std::nullopt : std::optional(NameRefusal::taken);
}

std::string shown_name(const Context& context, const game::Chat& chat, const store::Identity& who) {
  const game::Player& record = who.record;
  const auto may_show = [&](const std::string& name) {
    return !name.empty() && !who.is_banned && !objection_to(name, record, context);
  };
  if (context.is_room(chat)) return may_show(who.seat) ? who.seat : "";
  const bool is_cleared = record.name_approved || !context.rules.names_need_approval;
  if (is_cleared && may_show(record.name)) return record.name;
  return chat.group && may_show(who.nickname) ? who.nickname : "";
}

void show_names(store::Transaction& tables, const Context& context, const game::Chat& chat,
                chat::Replies& replies, Identities known) {
  auto others = chat::people_in(replies);
  std::erase_if(others, [&](const std::string& id) { return known.contains(id); });
  auto seat_names = take_seat_names(tables, context, others);
  known.merge(tables.players.identities(chat, std::move(others)));
  const bool finds_links = context.link_finding_platforms.contains(chat.platform);
  for (auto& reply : replies) {
    wording::fill_in_names(reply, [&](const std::string& id) {
      const std::string name =
          seat_names.contains(id) ? seat_names[id] : shown_name(context, chat, known[id]);
      return context.tags.name_or_tag(finds_links ? chat::without_links(name) : name, id,
                                      context.catalogues[reply.language]);
    });
  }
}

std::vector<std::string> all_names(store::Transaction& tables, const std::string& platform,
                                   const std::string& user, const game::Player& record) {
  auto names = tables.players.nicknames(platform, user);
  for (const auto& room : tables.names.rooms_of(platform, user))
    names.push_back(tables.names.held_in(room, user));
  if (!record.name.empty()) names.insert(names.begin(), record.name);
  return names;
}

std::vector<game::Chat> rooms_showing(store::Transaction& tables, const Context& context,
                                      const std::string& platform, const std::string& user) {
  auto rooms = tables.names.rooms_of(platform, user);
  for (auto& chat : tables.players.chats_visited(platform, user)) {
    if (context.is_room(chat) && std::ranges::count(rooms, chat.id, &game::Chat::id) == 0)
      rooms.push_back(std::move(chat));
  }
  return rooms;
}

wording::Tags load_tags(store::Store& store) {
  std::string secret;
  store::transact_and_wait(store, {}, [&, fresh = random_id()](store::Transaction& tables) {
    secret = tables.secrets.keep("names.tag_key", fresh);
  });
  return wording::Tags(secret);
}

void claim_old_names(const Context& context) {
  constexpr std::size_t at_once = 500;
  std::vector<store::PlayerId> players;
  store::transact_and_wait(
      context.store, {}, [&](store::Transaction& tables) { players = tables.names.without_key(); });
  Numbers numbers;
  for (std::span rest(players); !rest.empty();) {
    const auto batch = rest.first(std::min(at_once, rest.size()));
    store::transact_and_wait(context.store, {}, [&](store::Transaction& tables) {
      for (const auto& player : batch) claim_old_name(tables, player, numbers, context.now());
    });
    rest = rest.subspan(batch.size());
  }
}

}  // namespace bot24::service
