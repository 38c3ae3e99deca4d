#pragma once

#include <functional>

#include "bot/async/waiting.hpp"
#include "bot/game/state.hpp"
#include "bot/store/names.hpp"
#include "bot/store/results.hpp"
#include "bot/store/rooms.hpp"

namespace bot24::service {

struct Context;

/// A room as it stands, for the page to draw.
struct RoomView {
  store::Room room;
  game::ChatState state;
  /// All who have a seat under a name that may be shown, the first to come first.
  std::vector<store::NameHolder> members;
  std::vector<std::string> removed;
  std::vector<std::string> banned;
};

/// What a visitor has made, and can go back to.
struct OwnRooms {
  std::vector<store::RoomInUse> rooms;
  std::vector<store::KeptMatch> matches;
};

struct RoomEntry {
  enum class Door { open, gone, full, locked, removed, banned };
  BOOST_DESCRIBE_NESTED_ENUM(Door, open, gone, full, locked, removed, banned)

  Door door = Door::open;
  /// The visitor is a member or the host.
  bool belongs = false;
  std::optional<game::NameRefusal> name_refusal;
};

/// Who is in a room, and what its maker and its host may do to that. Its game goes by messages, as
/// any chat's does. All of these throw if the store fails.
class Rooms {
 public:
  /// For so long after its host's page last asked for it.
  static constexpr std::chrono::seconds code_lifetime{45};

  explicit Rooms(Context& context) : context_(context) {}

  /// Counts as a use of the room, and takes a seat under the name, if one is given.
  awaitable<RoomEntry> enter(game::Chat room, store::NameHolder person);
  /// Empty for a room that does not exist.
  awaitable<std::optional<RoomView>> view(game::Chat room);
  awaitable<std::string> host_of(game::Chat room);
  awaitable<std::optional<std::string>> with_code(std::string code);

  /// Ends the round, if all these players have answered.
  awaitable<void> call_roll(game::Chat room, std::vector<std::string> players);

  // These give nothing, and do nothing, for anyone but a maker who is not banned.
  awaitable<OwnRooms> made_by(std::string maker);
  /// A name that may no longer be shown is empty in them. Without a maker, they are for someone who
  /// has the room's key.
  awaitable<std::optional<store::MatchResults>> results(store::MatchId match,
                                                        std::optional<std::string> maker);
  awaitable<bool> set_locked(game::Chat room, std::string maker, bool locked);
  awaitable<bool> remove_player(game::Chat room, std::string maker, std::string player);

  // These give nothing, and do nothing, unless `host` is the room's.
  awaitable<bool> hand_over(game::Chat room, std::string host, std::string member);
  /// Renews the room's code, or else gives it one from `new_code`.
  awaitable<std::string> show_code(game::Chat room, std::string host,
                                   std::function<std::string()> new_code);

 private:
  /// Runs the work if the user has that role in the room.
  template <class Work>
  auto as(std::string store::Room::* role, const game::Chat& room, std::string user, Work work);

  Context& context_;
};

}  // namespace bot24::service
