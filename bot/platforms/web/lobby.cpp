#include "bot/platforms/web/lobby.hpp"

#include <boost/json.hpp>

#include "bot/platforms/web/views.hpp"
#include "bot/platforms/web/web.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::platforms::web {

namespace json = boost::json;

constexpr auto gossip_topic = "rooms";

game::Chat room_chat(std::string id) { return {platform_name, std::move(id), true}; }

Lobby::Lobby(boost::asio::any_io_executor executor, service::Bot& bot, Seats::Limits limits)
    : executor_(std::move(executor)), bot_(bot), seats_(limits) {
  bot_.peers().listen(
      gossip_topic,
      {.on_news = [this](auto sender, const auto& text) { hear(sender, text); },
       .on_change =
           [this] { service::spawn(executor_, refresh_each(seats_.forget_elsewhere())); }});
}

awaitable<bool> Lobby::refresh(std::string room) {
  tell_others(room);
  co_return co_await refresh_here(std::move(room));
}

void Lobby::announce(const std::string& room, chat::Replies replies, const net::WebSocket* except) {
  // The state tells the rest, and each page words that in its own language.
  std::erase_if(replies, [](const chat::Reply& reply) {
    return reply.kind != chat::Kind::hint && reply.kind != chat::Kind::match_over;
  });
  if (replies.empty()) return;
  const std::string frame = json::serialize(json::object{{"news", replies_view(replies)}});
  tell_others(room, frame);
  seats_.send(room, frame, except);
}

void Lobby::close(const std::string& room) {
  tell_others(room);
  seats_.close(room);
}

awaitable<service::Delivery> Lobby::send(service::Push push) {
  service::Delivery delivery;
  const bool shown = co_await refresh(push.chat.id);
  if (shown) {
    announce(push.chat.id, std::move(push.replies), nullptr);
  } else {
    delivery.result = service::Delivery::Result::retry;
  }
  co_return delivery;
}

awaitable<bool> Lobby::refresh_here(std::string room) {
  if (!seats_.is_occupied(room)) co_return true;
  // A later number is drawn after the commits of all earlier ones, so its glance covers them.
  const std::uint64_t number = ++refreshes_;
  std::optional<service::Glance> glance;
  try {
    auto glancing = bot_.glance(room_chat(room), {});
    glance = co_await std::move(glancing);
  } catch (const std::runtime_error& failure) {
    faults_.note(std::string("store: cannot read a room: ") + failure.what());
    co_return false;
  }
  if (glance) {
    seats_.show(room, number, [&](const Seats::People& present) {
      return json::serialize(json::object{{"state", room_view(*glance, present, bot_.now())}});
    });
  } else {
    seats_.close(room);
  }
  co_return true;
}

awaitable<void> Lobby::refresh_each(std::vector<std::string> rooms) {
  for (const auto& room : rooms) co_await refresh(room);
}

void Lobby::tell_others(const std::string& room, const std::string& frame) {
  seats_.report(room, [&](Seats::People present, bool asks) {
    bot_.peers().tell(gossip_topic, encode({room, std::move(present), asks, frame}));
  });
}

void Lobby::hear(service::Peers::Id sender, const std::string& text) {
  auto gossip = decode_gossip(text);
  if (!gossip || !seats_.note_elsewhere(gossip->room, sender, gossip->present)) return;
  if (gossip->asks) tell_others(gossip->room);
  service::spawn(executor_, pass_on(std::move(*gossip)));
}

awaitable<void> Lobby::pass_on(Gossip gossip) {
  co_await refresh_here(gossip.room);
  if (!gossip.frame.empty()) seats_.send(gossip.room, gossip.frame, nullptr);
}

}  // namespace bot24::platforms::web
