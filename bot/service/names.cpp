#include "bot/service/names.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

namespace bot24::service {
namespace {

using game::NameRefusal;

/// The last number that was put after each name, by its platform, room and key.
using Numbers = std::map<std::array<std::string, 3>, int>;

void claim_old_name(store::Transaction& tables, const store::PlayerId& who, Numbers& numbers,
                    game::Instant now) {
  const auto& [platform, id, room] = who;
  tables.players.lock(platform, id);
  game::Player player = tables.players.load(platform, id);
  if (player.name.empty()) return tables.names.release(platform, room, id);
  std::string name = player.name;
  while (!tables.names.claim(platform, room, {id, name}, chat::key_of_text(name), now)) {
    int& number =
        numbers.try_emplace({platform, room, chat::key_of_text(player.name)}, 1).first->second;
    name = fmt::format("{} ({})", player.name, ++number);
  }
  if (room.empty() && std::exchange(player.name, name) != name)
    tables.players.save(platform, id, player);
}

}  // namespace

std::optional<NameRefusal> objection_to(const std::string& name, const game::Player& player,
                                        const Context& context) {
  if (chat::key_of_text(name).empty()) return NameRefusal::blank;
  if (context.blocked_words.found_in(name)) return NameRefusal::blocked;
  if (chat::BlockedWords(player.hidden_names).found_in(name)) return NameRefusal::hidden;
  return std::nullopt;
}

std::optional<NameRefusal> claim_name(store::Transaction& tables, const Context& context,
                                      const game::Chat& room, const game::Person& person,
                                      const game::Player& record) {
  if (const auto objection = objection_to(person.name, record, context)) return objection;
  const bool is_theirs = tables.names.claim(room.platform, room.id, person,
                                            chat::key_of_text(person.name), context.now());
  return is_theirs ? std::nullopt : std::optional(NameRefusal::taken);
}

std::string shown_name(store::Transaction& tables, const Context& context, const game::Chat& chat,
                       const std::string& user, const game::Player& record) {
  const auto may_show = [&](const std::string& name) {
    return !objection_to(name, record, context);
  };
  if (context.is_room(chat)) {
    const auto name = tables.names.held_in(chat, user);
    return may_show(name) ? name : "";
  }
  const bool is_cleared = record.name_approved || !context.rules.names_need_approval;
  if (record.name_chosen && is_cleared && may_show(record.name)) return record.name;
  const std::string& nickname = record.name_chosen ? record.nickname : record.name;
  return chat.group && may_show(nickname) ? nickname : "";
}

std::vector<game::Standing> named_ranking(store::Transaction& tables, const Context& context,
                                          const game::Chat& chat, game::Period period,
                                          game::Date today, std::size_t limit) {
  auto standings = tables.scores.top(chat, period, today, limit);
  for (auto& standing : standings) {
    auto& [id, name] = standing.player;
    name = shown_name(tables, context, chat, id, tables.players.load(chat.platform, id));
  }
  return standings;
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
