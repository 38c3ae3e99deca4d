#include "bot/platforms/web/lobby.hpp"

#include <boost/json.hpp>

#include "bot/platforms/web/views.hpp"
#include "bot/platforms/web/web.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::platforms::web {

namespace json = boost::json;

constexpr auto gossip_topic = "rooms";

game::Chat room_chat(std::string id) { return {platform_name, std::move(id), true}; }

void turn_away(net::WebSocket& socket, std::string_view why) {
  socket.send(json::serialize(json::object{{"refused", why}}));
  socket.close(net::CloseCode::policy);
}

Lobby::Lobby(boost::asio::any_io_executor executor, service::Bot& bot, Limits limits)
    : executor_(std::move(executor)), bot_(bot), limits_(limits) {
  bot_.peers().listen(gossip_topic,
                      {.on_news = [this](auto sender, const auto& text) { hear(sender, text); },
                       .on_change = [this] { catch_up_with_others(); }});
}

bool Lobby::seat(const std::string& room, const std::string& visitor,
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

void Lobby::name(const std::string& room, const net::WebSocket& socket,
                 const game::Person& person) {
  const std::scoped_lock lock(mutex_);
  for (auto& seat : rooms_[room].seats) {
    // Their other tabs, and a connection that is lost but not yet closed, take the name too.
    const bool theirs = seat.person && seat.person->id == person.id;
    if (theirs || seat.socket.lock().get() == &socket) seat.person = person;
  }
}

void Lobby::unseat(const std::string& room, const net::WebSocket& socket) {
  const std::scoped_lock lock(mutex_);
  auto& seats = rooms_[room].seats;
  seated_ -=
      std::erase_if(seats, [&](const Seat& seat) { return seat.socket.lock().get() == &socket; });
  if (seats.empty()) rooms_.erase(room);
}

void Lobby::close(const std::string& room) {
  tell_others(room);
  close_here(room);
}

void Lobby::close_here(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  for (const auto& seat : found->second.seats) {
    if (const auto socket = seat.socket.lock()) turn_away(*socket, "gone");
  }
}

awaitable<void> Lobby::refresh(std::string room) {
  tell_others(room);
  co_await refresh_here(std::move(room));
}

awaitable<void> Lobby::refresh_here(std::string room) {
  if (!is_occupied(room)) co_return;
  // A later number is drawn after the commits of all earlier ones, so its glance covers them.
  const std::uint64_t number = ++refreshes_;
  auto glancing = bot_.glance(room_chat(room), {});
  const auto glance = co_await std::move(glancing);
  if (glance) {
    show(room, *glance, number);
  } else {
    close_here(room);
  }
}

void Lobby::announce(const std::string& room, chat::Replies replies, const net::WebSocket* except) {
  // The state tells the rest, and each page words that in its own language.
  std::erase_if(replies, [](const chat::Reply& reply) {
    return reply.kind != chat::Kind::hint && reply.kind != chat::Kind::match_over;
  });
  if (replies.empty()) return;
  const std::string frame = json::serialize(json::object{{"news", replies_view(replies)}});
  tell_others(room, frame);
  send_here(room, frame, except);
}

void Lobby::send_here(const std::string& room, const std::string& frame,
                      const net::WebSocket* except) {
  const std::scoped_lock lock(mutex_);
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  for (const auto& seat : found->second.seats) {
    const auto socket = seat.socket.lock();
    if (socket && socket.get() != except) socket->send(frame);
  }
}

awaitable<service::Delivery> Lobby::send(service::Push push) {
  co_await refresh(push.chat.id);
  announce(push.chat.id, std::move(push.replies), nullptr);
  co_return service::Delivery{};
}

void Lobby::tell_others(const std::string& room, std::string frame) {
  Gossip gossip{.room = room, .frame = std::move(frame)};
  // Told under the lock, so that the last list to arrive is the latest.
  const std::scoped_lock lock(mutex_);
  if (const auto found = rooms_.find(room); found != rooms_.end()) {
    gossip.present = found->second.present_here();
    gossip.asks = !std::exchange(found->second.has_asked_others, true);
  }
  bot_.peers().tell(gossip_topic, encode(gossip));
}

void Lobby::hear(service::Peers::Id sender, const std::string& text) {
  auto gossip = decode_gossip(text);
  if (!gossip) return;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = rooms_.find(gossip->room);
    if (found == rooms_.end()) return;
    found->second.elsewhere[sender] = std::move(gossip->present);
  }
  if (gossip->asks) tell_others(gossip->room);
  service::spawn(executor_, pass_on(std::move(*gossip)));
}

awaitable<void> Lobby::pass_on(Gossip gossip) {
  co_await refresh_here(gossip.room);
  if (!gossip.frame.empty()) send_here(gossip.room, gossip.frame, nullptr);
}

void Lobby::catch_up_with_others() {
  std::vector<std::string> occupied;
  const std::scoped_lock lock(mutex_);
  for (auto& [id, room] : rooms_) {
    room.elsewhere.clear();
    room.has_asked_others = false;
    occupied.push_back(id);
  }
  service::spawn(executor_, refresh_each(std::move(occupied)));
}

awaitable<void> Lobby::refresh_each(std::vector<std::string> rooms) {
  for (const auto& room : rooms) co_await refresh(room);
}

std::vector<game::Person> Lobby::Room::present_here() const {
  std::vector<game::Person> present;
  for (const auto& seat : seats) {
    if (seat.person) present.push_back(*seat.person);
  }
  return present;
}

bool Lobby::is_occupied(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  return rooms_.contains(room);
}

void Lobby::show(const std::string& room, const service::Glance& glance, std::uint64_t refresh) {
  const std::scoped_lock lock(mutex_);
  const auto found = rooms_.find(room);
  if (found == rooms_.end() || found->second.last_refresh_sent > refresh) return;
  found->second.last_refresh_sent = refresh;

  auto present = found->second.present_here();
  for (const auto& [replica, people] : found->second.elsewhere) {
    present.insert(present.end(), people.begin(), people.end());
  }
  const std::string text =
      json::serialize(json::object{{"state", room_view(glance, present, bot_.now())}});
  for (const auto& seat : found->second.seats) {
    if (const auto socket = seat.socket.lock()) socket->send(text);
  }
}

}  // namespace bot24::platforms::web
