#include "bot/platforms/web/seats.hpp"

#include <boost/json.hpp>

namespace bot24::platforms::web {

namespace json = boost::json;

void turn_away(net::WebSocket& socket, std::string_view why) {
  socket.send(json::serialize(json::object{{"refused", why}}));
  socket.close(net::CloseCode::policy);
}

bool Seats::seat(const std::string& room, const std::string& visitor,
                 const std::shared_ptr<net::WebSocket>& socket) {
  const std::scoped_lock lock(mutex_);
  auto& seats = rooms_[room].seats;
  if (seated_ < limits_.overall && seats.size() < limits_.per_room) {
    seats.push_back({socket, visitor});
    ++seated_;
    return true;
  }
  // A connection that is lost keeps its seat until it times out, and must not lock its owner out.
  const auto own = std::ranges::find(seats, visitor, &Seat::visitor);
  if (own == seats.end()) {
    if (seats.empty()) rooms_.erase(room);
    return false;
  }
  if (const auto old = own->socket.lock()) turn_away(*old, "full");
  own->socket = socket;
  return true;
}

void Seats::name(const std::string& room, const net::WebSocket& socket,
                 const game::Person& person) {
  const std::scoped_lock lock(mutex_);
  for (auto& seat : rooms_[room].seats) {
    // Their other tabs, and a connection that is lost but not yet closed, take the name too.
    const bool theirs = seat.person && seat.person->id == person.id;
    if (theirs || seat.socket.lock().get() == &socket) seat.person = person;
  }
}

void Seats::unseat(const std::string& room, const net::WebSocket& socket) {
  const std::scoped_lock lock(mutex_);
  auto& seats = rooms_[room].seats;
  seated_ -=
      std::erase_if(seats, [&](const Seat& seat) { return seat.socket.lock().get() == &socket; });
  if (seats.empty()) rooms_.erase(room);
}

bool Seats::is_occupied(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  return rooms_.contains(room);
}

void Seats::send(const std::string& room, const std::string& frame, const net::WebSocket* except) {
  const std::scoped_lock lock(mutex_);
  if (const Room* found = find(room)) found->send(frame, except);
}

void Seats::show(const std::string& room, std::uint64_t number,
                 const std::function<std::string(const People&)>& frame_for) {
  const std::scoped_lock lock(mutex_);
  Room* found = find(room);
  if (found == nullptr || found->last_shown > number) return;
  found->last_shown = number;
  auto present = found->present_here();
  for (const auto& [replica, people] : found->elsewhere) {
    present.insert(present.end(), people.begin(), people.end());
  }
  found->send(frame_for(present), nullptr);
}

void Seats::close(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  const Room* found = find(room);
  if (found == nullptr) return;
  for (const auto& seat : found->seats) {
    if (const auto socket = seat.socket.lock()) turn_away(*socket, "gone");
  }
}

void Seats::report(const std::string& room, const std::function<void(People, bool)>& tell) {
  const std::scoped_lock lock(mutex_);
  Room* found = find(room);
  if (found == nullptr) return tell({}, false);
  tell(found->present_here(), !std::exchange(found->has_asked_others, true));
}

bool Seats::note_elsewhere(const std::string& room, service::Peers::Id replica, People people) {
  const std::scoped_lock lock(mutex_);
  Room* found = find(room);
  if (found != nullptr) found->elsewhere[replica] = std::move(people);
  return found != nullptr;
}

std::vector<std::string> Seats::forget_elsewhere() {
  std::vector<std::string> occupied;
  const std::scoped_lock lock(mutex_);
  for (auto& [id, room] : rooms_) {
    room.elsewhere.clear();
    room.has_asked_others = false;
    occupied.push_back(id);
  }
  return occupied;
}

Seats::Room* Seats::find(const std::string& room) {
  const auto found = rooms_.find(room);
  return found == rooms_.end() ? nullptr : &found->second;
}

Seats::People Seats::Room::present_here() const {
  People present;
  for (const auto& seat : seats) {
    if (seat.person) present.push_back(*seat.person);
  }
  return present;
}

void Seats::Room::send(const std::string& frame, const net::WebSocket* except) const {
  for (const auto& seat : seats) {
    const auto socket = seat.socket.lock();
    if (socket && socket.get() != except) socket->send(frame);
  }
}

}  // namespace bot24::platforms::web
