#pragma once

#include <functional>

#include "bot/async/waiting.hpp"
#include "bot/game/state.hpp"
#include "bot/store/results.hpp"
#include "bot/store/rooms.hpp"

namespace bot24::service {

struct Context;

/// A room as it stands, for the page to draw.
struct RoomView {
  store::Room room;
  game::ChatState state;
  /// All who have a seat, the first to come first.
  std::vector<game::Person> members;
  std::vector<std::string> removed;
  /// Only where they were asked for.
  std::vector<store::HandResults> results;
};

struct RoomEntry {
  enum class Door { open, gone, full, locked, removed, banned };

  Door door = Door::open;
  /// They are a member or the host.
  bool belongs = false;
  std::optional<game::NameRefusal> name_refusal;
};

/// Who is in a room, and what its host may do to that. Its game goes by messages, as any chat's
/// does. All of these throw if the store fails.
class Rooms {
 public:
  /// For so long after its host's page last asked for it.
  static constexpr std::chrono::seconds code_lifetime{45};

  explicit Rooms(Context& context) : context_(context) {}

  /// Counts as a use of the room, and takes a seat under the name, if one is given.
  awaitable<RoomEntry> enter(game::Chat room, game::Person person);
  /// Empty for a room that does not exist.
  awaitable<std::optional<RoomView>> view(game::Chat room, bool with_results = false);
  awaitable<std::string> host_of(game::Chat room);
  awaitable<std::optional<std::string>> with_code(std::string code);

  /// Ends the round, if all these players have answered.
  awaitable<void> call_roll(game::Chat room, std::vector<std::string> players);

  // These do nothing, and give false or nothing, unless `host` is the room's.
  awaitable<bool> set_locked(game::Chat room, std::string host, bool locked);
  awaitable<bool> remove_player(game::Chat room, std::string host, std::string player);
  awaitable<bool> hand_over(game::Chat room, std::string host, std::string member);
  /// Renews the room's code, or else gives it one from `new_code`.
  awaitable<std::string> show_code(game::Chat room, std::string host,
                                   std::function<std::string()> new_code);

 private:
  template <class Work>
  auto as_host(const game::Chat& room, std::string host, Work work);

  Context& context_;
};

}  // namespace bot24::service
