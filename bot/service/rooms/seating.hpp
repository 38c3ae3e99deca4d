#pragma once

#include "bot/store/store.hpp"

namespace bot24::service {

struct Context;

struct RoomEntry {
  enum class Door { open, gone, full, locked, removed, banned };
  BOOST_DESCRIBE_NESTED_ENUM(Door, open, gone, full, locked, removed, banned)

  Door door = Door::open;
  /// The visitor is a member or the host.
  bool belongs = false;
  std::optional<game::NameRefusal> name_refusal;
};

/// How a visitor's wish for a seat that they had on another device stands.
BOOST_DEFINE_ENUM_CLASS(ClaimState, waiting, seated, refused, no_such_seat, no_host, played_here)

/// Who takes, loses and regains the seats of one room, within a transaction. Whether the one who
/// asks may do so is the caller's to check.
struct Seating {
  store::Transaction& tables;
  Context& context;
  const game::Chat& room;

  /// Counts as a use of the room, and takes a seat under the name, if one is given.
  RoomEntry admit(const store::NameHolder& person);
  /// Frees the seat and its name. The points stay, for the podium and for a return.
  void leave(const std::string& player);
  void remove(const std::string& player);
  /// They get their seat and points back.
  void undo_removal(const std::string& player);

  /// Asks the maker for the seat with that name.
  ClaimState claim(const store::NameHolder& asker);
  ClaimState state_of_claim(const store::NameHolder& asker);
  /// The seat goes to the asker, and its points and results join their own.
  void grant_claim(const std::string& asker);
  void refuse_claim(const std::string& asker);
};

}  // namespace bot24::service
