#include "bot/site/web/seats.hpp"

#include <boost/json.hpp>

namespace bot24::site::web {

namespace json = boost::json;

void turn_away(net::WebSocket& socket, std::string_view why) {
  socket.send(json::serialize(json::object{{"refused", why}}));
  socket.close(net::CloseCode::policy);
}

bool Seats::add(const std::string& room, Tab tab) {
  // A host's phone and projector, and a connection that is lost but has not timed out yet.
  constexpr std::ptrdiff_t max_own_tabs = 4;
  const std::scoped_lock lock(mutex_);
  auto& tabs = rooms_[room].tabs;
  const auto own = std::ranges::count(tabs, tab.visitor, &Tab::visitor);
  const auto onlookers = static_cast<std::size_t>(std::ranges::count(tabs, false, &Tab::belongs));
  if (tabs_ < limits_.overall && own < max_own_tabs &&
      (tab.belongs || onlookers < limits_.per_room)) {
    ++tabs_;
  } else if (own > 0) {
    const auto oldest = std::ranges::find(tabs, tab.visitor, &Tab::visitor);
    if (const auto socket = oldest->socket.lock()) turn_away(*socket, "elsewhere");
    tabs.erase(oldest);
  } else {
    erase_if_idle(room);
    return false;
  }
  tabs.push_back(std::move(tab));
  return true;
}

bool Seats::remove(const std::string& room, const net::WebSocket& socket) {
  const std::scoped_lock lock(mutex_);
  const auto removed = std::erase_if(
      rooms_[room].tabs, [&](const Tab& tab) { return tab.socket.lock().get() == &socket; });
  tabs_ -= removed;
  erase_if_idle(room);
  return removed > 0;
}

bool Seats::request_showing(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  Room* found = find(room);
  if (found == nullptr) return false;
  found->has_changed = std::exchange(found->is_being_shown, true);
  return !found->has_changed;
}

bool Seats::finish_showing(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  Room& shown = rooms_[room];
  const bool goes_on = shown.is_being_shown =
      std::exchange(shown.has_changed, false) && !shown.tabs.empty();
  erase_if_idle(room);
  return goes_on;
}

Seats::Audience Seats::audience(const std::string& room, const service::RoomView* view,
                                game::Instant now) {
  const std::scoped_lock lock(mutex_);
  Room& shown = rooms_[room];
  Audience audience{shown.tabs, shown.present_here()};
  if (view == nullptr) return audience;
  for (const auto& [replica, people] : shown.elsewhere)
    audience.present.insert(people.begin(), people.end());
  shown.attendance.take(view->room.host, view->members, audience.present, now);
  audience.host_away = shown.attendance.absence_of(view->room.host, now);
  std::set<std::string_view> members{view->room.host};
  for (const auto& member : view->members) members.insert(member.id);
  for (auto& tab : shown.tabs) tab.belongs = tab.belongs || members.contains(tab.visitor);
  return audience;
}

std::vector<std::string> Seats::players(const std::string& room, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  const Room* found = find(room);
  return found == nullptr ? std::vector<std::string>{} : found->attendance.players(now);
}

std::optional<std::string> Seats::missing_host(const std::string& room, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  const Room* found = find(room);
  if (found == nullptr) return std::nullopt;
  const auto& host = found->attendance.host();
  if (found->attendance.absence_of(host, now) < Attendance::host_patience) return std::nullopt;
  return host;
}

void Seats::report(const std::string& room, const std::function<void(const People&, bool)>& tell) {
  const std::scoped_lock lock(mutex_);
  Room* found = find(room);
  if (found == nullptr) return tell({}, false);
  tell(found->present_here(), !std::exchange(found->has_asked_others, true));
}

bool Seats::note_elsewhere(const std::string& room, async::Peers::Id replica, People people) {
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

void Seats::erase_if_idle(const std::string& room) {
  const Room& found = rooms_[room];
  if (found.tabs.empty() && !found.is_being_shown) rooms_.erase(room);
}

Seats::People Seats::Room::present_here() const {
  People present;
  for (const auto& tab : tabs) present.insert(tab.visitor);
  return present;
}

}  // namespace bot24::site::web
