#include "bot/service/rooms/seating.hpp"

#include <fmt/format.h>

#include "bot/game/rounds/modes/challenge.hpp"
#include "bot/service/chat_transaction.hpp"
#include "bot/service/names.hpp"

namespace bot24::service {
namespace {

/// Empty if no seat that is on show has that name.
std::string holder_of(const Seating& seating, const std::string& name) {
  const auto& [tables, context, room] = seating;
  const std::string key = chat::key_of_text(name);
  for (const auto& member : tables.names.all_in(room)) {
    if (chat::key_of_text(member.name) == key && !tables.bans.has(room.platform, member.id))
      return member.id;
  }
  return {};
}

void release(const Seating& seating, const std::string& player) {
  const auto& [tables, context, room] = seating;
  tables.names.release(room.platform, room.id, player);
  tables.seat_claims.drop_all_about(room.id, player);
  auto found = tables.rooms.find(room.id);
  if (found && found->host == player && found->maker != player)
    tables.rooms.save(room.id, {"", found->maker, found->locked});
}

bool has_begun_challenge(const Seating& seating, const std::string& player) {
  const auto challenge = seating.tables.chats.load(seating.room).challenge;
  return challenge && game::entrant_in(*challenge, {player}) != nullptr;
}

/// The results that move with a seat may be under a name that the owner has hidden.
void inherit_hidden_names(const Seating& seating, const std::string& holder,
                          const std::string& asker) {
  const auto& [tables, context, room] = seating;
  const auto hidden = tables.players.load(room.platform, holder).hidden_names;
  if (hidden.empty()) return;
  game::Player record = tables.players.load(room.platform, asker);
  for (const auto& name : hidden) {
    if (std::ranges::count(record.hidden_names, name) == 0) record.hidden_names.push_back(name);
  }
  tables.players.save(room.platform, asker, record);
}

}  // namespace

RoomEntry Seating::admit(const store::NameHolder& person) {
  using Door = RoomEntry::Door;
  tables.players.lock(room.platform, person.id);
  if (tables.bans.has(room.platform, person.id)) return {Door::banned};
  auto found = tables.rooms.find(room.id);
  if (!found) return {Door::gone};
  if (tables.rooms.has_removed(room.id, person.id)) return {Door::removed};

  const bool is_member = !tables.names.held_in(room, person.id).empty();
  // A room from another platform has no maker on the page, so it belongs to the first to open it.
  if (found->maker.empty() && found->host.empty() && !found->locked &&
      tables.names.count_in(room) == 0)
    found->maker = person.id;
  // A teacher whose laptop went to sleep gets the room back.
  const bool takes_over = person.id == found->maker || (found->host.empty() && is_member);
  if (takes_over && person.id != found->host) {
    found->host = person.id;
    tables.rooms.save(room.id, *found);
  }
  if (!is_member && person.id != found->host) {
    if (found->locked) return {Door::locked};
    if (tables.names.count_in(room) >= context.rooms->seats_per_room) return {Door::full};
  }
  tables.rooms.touch(room.id, context.now());
  RoomEntry entry{.belongs = is_member || person.id == found->host};
  if (!person.name.empty()) {
    entry.name_refusal =
        claim_name(tables, context, room, person, tables.players.load(room.platform, person.id));
    if (entry.name_refusal) return entry;
    entry.belongs = true;
    tables.seat_claims.drop(room.id, person.id);
  }
  return entry;
}

void Seating::leave(const std::string& player) {
  // A challenge's ranking is what its players come back to.
  if (!has_begun_challenge(*this, player)) release(*this, player);
}

void Seating::remove(const std::string& player) {
  std::string name = tables.names.held_in(room, player);
  // Someone who has left may still be on the scoreboard.
  if (name.empty()) name = tables.results.last_name_in(room.id, player);
  if (name.empty() || player == tables.rooms.find(room.id).value().maker) return;
  tables.rooms.remove_player(room.id, {player, name});
  release(*this, player);
  play_event(tables, context, room, game::event::Barred{player});
}

void Seating::undo_removal(const std::string& player) {
  const auto old_name = tables.rooms.lift_removal(room.id, player);
  if (!old_name) return;
  if (!tables.bans.has(room.platform, player))
    play_event(tables, context, room, game::event::Barred{player, true});
  if (tables.names.count_in(room) >= context.rooms->seats_per_room) return;
  const game::Player record = tables.players.load(room.platform, player);
  std::string name = *old_name;
  for (int number = 2;
       claim_name(tables, context, room, {player, name}, record) == game::NameRefusal::taken;
       ++number)
    name = fmt::format("{} ({})", *old_name, number);
}

ClaimState Seating::claim(const store::NameHolder& asker) {
  // A class's worth, for a room whose devices were all swapped.
  constexpr std::size_t max_claims = 60;
  tables.players.lock(room.platform, asker.id);
  const auto found = tables.rooms.find(room.id);
  if (!found || tables.bans.has(room.platform, asker.id) ||
      tables.rooms.has_removed(room.id, asker.id))
    return ClaimState::refused;
  const std::string holder = holder_of(*this, asker.name);
  if (holder.empty()) return ClaimState::no_such_seat;
  if (holder == asker.id) return ClaimState::seated;
  // Two tries at one hand cannot be joined.
  if (has_begun_challenge(*this, asker.id)) return ClaimState::played_here;
  if (!is_visitor(found->maker)) return ClaimState::no_host;
  tables.seat_claims.add(room.id, {asker.id, holder}, context.now(), max_claims);
  return ClaimState::waiting;
}

ClaimState Seating::state_of_claim(const store::NameHolder& asker) {
  const auto claims = tables.seat_claims.all_in(room.id);
  if (std::ranges::count(claims, asker.id, &store::SeatClaim::asker) > 0)
    return ClaimState::waiting;
  return holder_of(*this, asker.name) == asker.id ? ClaimState::seated : ClaimState::refused;
}

void Seating::grant_claim(const std::string& asker) {
  const auto claims = tables.seat_claims.all_in(room.id);
  const auto claim = std::ranges::find(claims, asker, &store::SeatClaim::asker);
  if (claim == claims.end()) return;
  const std::string& holder = claim->holder;
  tables.players.lock(room.platform, asker);
  if (tables.bans.has(room.platform, asker) || tables.bans.has(room.platform, holder) ||
      has_begun_challenge(*this, asker))
    return refuse_claim(asker);
  const game::event::SeatMoved seat{
      holder, asker, !tables.results.have_both_solved_a_hand(room.id, holder, asker)};
  inherit_hidden_names(*this, holder, asker);
  tables.names.move_seat(room, holder, asker);
  release(*this, holder);
  tables.seat_claims.drop_all_about(room.id, asker);
  tables.results.move_seat(room.id, seat);
  // `forget me` finds the room's state by this.
  tables.players.note_visit(room, asker);
  play_event(tables, context, room, seat);
}

void Seating::refuse_claim(const std::string& asker) { tables.seat_claims.drop(room.id, asker); }

}  // namespace bot24::service
