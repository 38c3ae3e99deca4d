#include "bot/service/moderation.hpp"

#include "bot/service/chat_transaction.hpp"
#include "bot/service/names.hpp"
#include "bot/service/stored_replies.hpp"

namespace bot24::service {
namespace {

constexpr std::size_t max_hidden_names = 32;

/// One ruling, inside its transaction.
struct Enforcement {
  using Result = Moderation::Result;

  store::Transaction& tables;
  Context& context;
  const std::string& platform;
  const std::string& user;
  game::Player player = tables.players.load(platform, user);
  std::vector<game::Chat> rooms = tables.names.rooms_of(platform, user);
  std::vector<game::Chat> chats = tables.players.chats_visited(platform, user);

  Result approve(const std::optional<std::string>& seen) {
    if (player.name.empty()) return Result::no_name;
    if (seen && *seen != player.name) return Result::name_changed;
    player.name_approved = player.name_chosen;
    std::erase_if(player.hidden_names, [&](const std::string& hidden) {
      return chat::BlockedWords({hidden}).found_in(player.name);
    });
    return save_review();
  }

  /// All that others may be seeing of them.
  std::vector<std::string> visible_names() {
    std::vector names{player.name};
    for (const auto& room : rooms) names.push_back(tables.names.held_in(room, user));
    names.push_back(shown_name(tables, context, {platform, {}, true}, user, player));
    std::erase(names, "");
    return names;
  }

  Result hide(const std::optional<std::string>& seen) {
    const auto names = seen && !seen->empty() ? std::vector{*seen} : visible_names();
    if (names.empty() || !is_known()) return Result::no_name;
    auto& hidden = player.hidden_names;
    for (const auto& name : names) {
      std::erase(hidden, chat::key_of_text(name));
      if (hidden.size() == max_hidden_names) hidden.erase(hidden.begin());
      hidden.push_back(chat::key_of_text(name));
    }
    take_down(false);
    if (objection_to(player.name, player, context)) {
      player.name_approved = false;
      return save_review();
    }
    // They have chosen another since, which the owner has yet to see.
    tables.players.save(platform, user, player);
    return Result::done;
  }

  Result ban() {
    tables.bans.add(platform, user, context.now());
    // The owner must be able to tell who it is, in order to restore them.
    if (player.name.empty() && !rooms.empty()) player.name = tables.names.held_in(rooms[0], user);
    take_down(true);
    return player.name.empty() ? Result::done : save_review();
  }

  /// Lifting a ban does not bring back a hidden name.
  Result restore() {
    if (tables.bans.lift(platform, user)) return Result::done;
    if (!is_known()) return Result::unknown_player;
    player.hidden_names.clear();
    tables.players.save(platform, user, player);
    return Result::done;
  }

  Result reset() {
    tables.scores.erase(platform, user);
    tables.daily_solvers.erase(platform, user);
    return is_known() ? Result::done : Result::unknown_player;
  }

  bool is_known() const { return !chats.empty() || !rooms.empty() || player != game::Player{}; }

  Result save_review() {
    tables.players.save(platform, user, player);
    tables.names.mark_reviewed(platform, user, context.now());
    return Result::done;
  }

  /// Takes their name out of rooms, games under way, and replies that are yet to be sent.
  void take_down(bool with_points) {
    for (const auto& room : rooms) {
      if (with_points || objection_to(tables.names.held_in(room, user), player, context)) {
        tables.names.release(platform, room.id, user);
      }
    }
    for (const auto& chat : chats) {
      if (!chat.group) continue;
      tables.chats.lock(chat);
      erase_replies_naming(tables, chat, user);
      ChatTransaction transaction(tables, context, chat);
      transaction.play(game::event::Moderated{user, with_points});
      transaction.save();
    }
    erase_mentions(tables, platform, user);
  }
};

Moderation::Result enforce(Enforcement& enforcement, const Ruling& ruling) {
  switch (ruling.action) {
    case Ruling::Action::approve: return enforcement.approve(ruling.name);
    case Ruling::Action::hide: return enforcement.hide(ruling.name);
    case Ruling::Action::ban: return enforcement.ban();
    case Ruling::Action::restore: return enforcement.restore();
    case Ruling::Action::reset: break;
  }
  return enforcement.reset();
}

}  // namespace

awaitable<Moderation::Result> Moderation::carry_out(Ruling ruling) {
  std::vector<game::Chat> rooms;
  auto committed = transact(context_.store, {}, [&](store::Transaction& tables) {
    // In the order in which a message takes them, since this player may be typing.
    for (const auto& chat : tables.players.chats_visited(ruling.platform, ruling.player)) {
      tables.chats.lock(chat);
    }
    tables.players.lock(ruling.platform, ruling.player);
    Enforcement enforcement{tables, context_, ruling.platform, ruling.player};
    rooms = enforcement.rooms;
    return enforce(enforcement, ruling);
  });
  const Result result = co_await std::move(committed);
  for (const auto& room : rooms) {
    if (context_.is_room(room)) context_.sender_of(room.platform)->on_changed(room);
  }
  co_return result;
}

}  // namespace bot24::service
