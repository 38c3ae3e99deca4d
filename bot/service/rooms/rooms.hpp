#pragma once

#include <functional>

#include "bot/async/waiting.hpp"
#include "bot/game/turn.hpp"
#include "bot/service/rooms/seating.hpp"

namespace bot24::service {

/// A room as it stands, for the page to draw.
struct RoomView {
  store::Room room;
  game::ChatState state;
  /// All who have a seat under a name that may be shown, the first to come first.
  std::vector<store::NameHolder> members;
  /// In these and in `departed`, a name that may not be shown is empty.
  std::vector<store::NameHolder> removed;
  std::vector<std::string> banned;
  std::vector<store::SeatClaim> claims;
  /// Those with points in the latest match who have no seat on show.
  std::vector<store::NameHolder> departed;
};

/// What a visitor has made, and can go back to.
struct OwnRooms {
  std::vector<store::RoomInUse> rooms;
  std::vector<store::KeptMatch> matches;
};

/// Who is in a room, and what its maker and its host may do to that. Its game goes by messages, as
/// any chat's does. All of these throw if the store fails.
class Rooms {
 public:
  /// For so long after its host's page last asked for it.
  static constexpr std::chrono::seconds code_lifetime{45};

  explicit Rooms(Context& context) : context_(context) {}

  // `Seating` says what these do.
  awaitable<RoomEntry> enter(game::Chat room, store::NameHolder person);
  awaitable<void> leave(game::Chat room, std::string player);
  awaitable<ClaimState> claim_seat(game::Chat room, store::NameHolder asker);
  awaitable<ClaimState> state_of_claim(game::Chat room, store::NameHolder asker);

  /// Empty for a room that does not exist.
  awaitable<std::optional<RoomView>> view(game::Chat room);
  awaitable<std::string> host_of(game::Chat room);
  awaitable<std::optional<std::string>> with_code(std::string code);

  /// For what only the page can know, such as who is there.
  awaitable<void> tell(game::Chat room, game::Event event);

  // These give nothing, and do nothing, for anyone but a maker who is not banned.
  awaitable<OwnRooms> made_by(std::string maker);
  /// A name that may no longer be shown is empty in them. Without a maker, they are for someone who
  /// has the room's key.
  awaitable<std::optional<store::MatchResults>> results(store::MatchId match,
                                                        std::optional<std::string> maker);
  awaitable<bool> set_locked(game::Chat room, std::string maker, bool locked);
  using SeatRuling = void (Seating::*)(const std::string& player);
  awaitable<bool> rule_on(game::Chat room, std::string maker, SeatRuling ruling,
                          std::string player);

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
