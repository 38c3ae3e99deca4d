#include "bot/service/owner/moderation.hpp"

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
  std::vector<game::Chat> rooms = rooms_showing(tables, context, platform, user);
  std::vector<game::Chat> chats = tables.players.chats_visited(platform, user);
  std::vector<std::string> names = all_names(tables, platform, user, player);

  Result approve(const std::optional<std::string>& seen) {
    if (names.empty()) return Result::no_name;
    if (seen && *seen != names.front()) return Result::name_changed;
    player.name_approved = !player.name.empty();
    stop_hiding(names.front());
    return save_review(context.now());
  }

  /// Takes an approval or a review back.
  Result reopen() {
    if (player.name.empty()) return Result::no_name;
    player.name_approved = false;
    return save_review(std::nullopt);
  }

  /// All that others may be seeing of them.
  std::vector<std::string> visible_names() {
    std::vector<std::string> visible;
    if (context.is_page(platform)) visible = tables.results.names_of(user);
    visible.push_back(player.name);
    for (const auto& room : rooms) visible.push_back(tables.names.held_in(room, user));
    for (const auto& nickname : tables.players.nicknames(platform, user))
      visible.push_back(shown_name(context, {platform, {}, true}, {player, nickname}));
    std::erase(visible, "");
    return visible;
  }

  Result hide(const std::optional<std::string>& seen) {
    const auto unwanted = seen && !seen->empty() ? std::vector{*seen} : visible_names();
    if (unwanted.empty() && names.empty()) return Result::no_name;
    auto& hidden = player.hidden_names;
    for (const auto& name : unwanted) {
      std::erase(hidden, chat::key_of_text(name));
      if (hidden.size() == max_hidden_names) hidden.erase(hidden.begin());
      hidden.push_back(chat::key_of_text(name));
    }
    if (objection_to(player.name, player, context)) {
      player.name_approved = false;
      return save_review(context.now());
    }
    // The player has chosen another name since, which the owner has yet to see.
    return save();
  }

  Result ban() {
    tables.bans.add(platform, {user, names.empty() ? "" : names.front()}, context.now());
    tables.names.set_reviewed(platform, user, context.now());
    for (const auto& chat : chats) {
      if (chat.group) {
        erase_replies_naming(tables, chat, user);
      } else {
        tables.outbox.drop(chat);
      }
    }
    erase_mentions(tables, platform, user);
    tables.receipts.erase(id_across_platforms(context, platform, user));
    if (context.is_page(platform)) {
      for (auto& id : tables.rooms.step_down(user))
        rooms.push_back({platform, std::move(id), true});
    }
    return tell_groups({user});
  }

  Result unban() {
    return tables.bans.lift(platform, user) ? tell_groups({user, true}) : Result::done;
  }

  Result unhide(const std::optional<std::string>& seen) {
    if (seen && !seen->empty()) {
      stop_hiding(*seen);
    } else {
      player.hidden_names.clear();
    }
    return save();
  }

  Result restore(const std::optional<std::string>& seen) {
    return tables.bans.has(platform, user) ? unban() : unhide(seen);
  }

  Result reset() {
    tables.scores.erase(platform, user);
    tables.daily_solvers.erase(platform, user);
    // Their leagues would be given it again.
    for (auto& effort : player.daily) effort.solve.reset();
    return save();
  }

  /// So that the owner finds them again. `reopen` only takes a ruling back.
  void list_as_ruled_on(Ruling::Action action) {
    // Someone who has only played in a group has no record yet.
    if (!chats.empty()) tables.players.save(platform, user, player);
    const bool stays = action != Ruling::Action::reopen || !player.hidden_names.empty();
    tables.directory.note_ruling(platform, user,
                                 stays ? std::optional(context.now()) : std::nullopt);
  }

  bool is_known() {
    return !rooms.empty() || tables.players.knows(platform, user) || !visible_names().empty();
  }

  void stop_hiding(const std::string& name) {
    std::erase_if(player.hidden_names, [&](const std::string& hidden) {
      return chat::BlockedWords({hidden}).found_in(name);
    });
  }

  Result save() {
    tables.players.save(platform, user, player);
    const chat::BlockedWords hidden(player.hidden_names);
    for (const auto& room : rooms)
      tables.names.set_hidden(room, user, hidden.found_in(tables.names.held_in(room, user)));
    return Result::done;
  }

  Result save_review(std::optional<game::Instant> reviewed_at) {
    tables.names.set_reviewed(platform, user, reviewed_at);
    return save();
  }

  Result tell_groups(const game::event::Barred& event) {
    for (const auto& chat : chats) {
      // A room's maker may have removed them too, and that is not the owner's to lift.
      const bool is_removed =
          event.is_lifted && context.is_room(chat) && tables.rooms.has_removed(chat.id, user);
      if (!chat.group || is_removed) continue;
      tables.chats.lock(chat);
      play_event(tables, context, chat, event);
    }
    return Result::done;
  }
};

Moderation::Result enforce(Enforcement& enforcement, const Ruling& ruling) {
  if (!enforcement.is_known()) return Moderation::Result::unknown_player;
  switch (ruling.action) {
    case Ruling::Action::approve: return enforcement.approve(ruling.name);
    case Ruling::Action::hide: return enforcement.hide(ruling.name);
    case Ruling::Action::unhide: return enforcement.unhide(ruling.name);
    case Ruling::Action::ban: return enforcement.ban();
    case Ruling::Action::unban: return enforcement.unban();
    case Ruling::Action::restore: return enforcement.restore(ruling.name);
    case Ruling::Action::reopen: return enforcement.reopen();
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
    const Result result = enforce(enforcement, ruling);
    if (result == Result::done) enforcement.list_as_ruled_on(ruling.action);
    rooms = enforcement.rooms;
    return result;
  });
  const Result result = co_await std::move(committed);
  for (const auto& room : rooms) {
    if (context_.is_room(room)) context_.sender_of(room.platform)->on_changed(room);
  }
  co_return result;
}

}  // namespace bot24::service
