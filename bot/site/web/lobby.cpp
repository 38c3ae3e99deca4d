#include "bot/site/web/lobby.hpp"

#include <boost/json.hpp>

#include "bot/game/turn.hpp"
#include "bot/platforms/kit/json_view.hpp"
#include "bot/site/web/room_frames.hpp"

namespace bot24::site::web {

namespace json = boost::json;

constexpr auto rooms_topic = "rooms";

Lobby::Lobby(boost::asio::any_io_executor executor, service::Service& bot, Seats::Limits limits)
    : executor_(std::move(executor)), bot_(bot), seats_(limits) {
  const auto ask_anew = [this] {
    for (const auto& room : seats_.forget_elsewhere()) refresh_with_presence(room);
  };
  bot_.peers().listen(rooms_topic,
                      {.on_news = std::bind_front(&Lobby::hear, this), .on_change = ask_anew});
}

void Lobby::refresh(const std::string& room) {
  bot_.peers().tell(rooms_topic, json::serialize(json::object{{"room", room}}));
  refresh_here(room);
}

void Lobby::refresh_with_presence(const std::string& room) {
  tell_presence(room);
  refresh_here(room);
}

awaitable<service::Delivery> Lobby::send(service::Push push) {
  refresh(push.chat.id);
  co_return service::Delivery{};
}

awaitable<game::Role> Lobby::role_of(const chat::Message& message) {
  try {
    const auto host = co_await bot_.rooms().host_of(message.chat);
    if (host == message.user.id) co_return game::Role::admin;
  } catch (const std::runtime_error& failure) {
    faults_.note(std::string("store: cannot read a room: ") + failure.what());
  }
  co_return game::Role::member;
}

void Lobby::refresh_here(const std::string& room) {
  if (seats_.request_showing(room)) async::spawn(executor_, keep_showing(room));
}

awaitable<void> Lobby::keep_showing(std::string room) {
  for (bool goes_on = true; goes_on; goes_on = seats_.finish_showing(room)) {
    game::Duration rest = std::chrono::seconds{1};
    try {
      rest = co_await show(room);
    } catch (const std::exception& failure) {
      faults_.note(std::string("store: cannot read a room: ") + failure.what());
      seats_.request_showing(room);
    }
    if (rest.count() > 0) co_await async::sleep_for(rest);
  }
}

awaitable<game::Duration> Lobby::show(const std::string& room) {
  auto reading = bot_.rooms().view(room_chat(room));
  const auto view = co_await std::move(reading);
  const auto audience = seats_.audience(room, view ? &*view : nullptr, bot_.now());
  const auto awaited = seats_.players(room, bot_.now());
  if (view && game::have_all_answered(view->state, awaited)) {
    auto calling = bot_.rooms().tell(room_chat(room), game::event::RollCall{awaited});
    co_await std::move(calling);
    refresh(room);
    co_return game::Duration{0};
  }
  std::optional<RoomFrames> frames;
  if (view) frames.emplace(*view, audience, bot_.catalogues(), bot_.tags(), bot_.now());
  for (const auto& tab : audience.tabs) {
    const auto socket = tab.socket.lock();
    if (!socket) continue;
    if (!view || !frames) {
      turn_away(*socket, "gone");
    } else if (std::ranges::count(view->removed, tab.visitor, &store::NameHolder::id) > 0) {
      turn_away(*socket, "removed");
    } else if (std::ranges::count(view->banned, tab.visitor) > 0) {
      turn_away(*socket, "banned");
    } else {
      socket->send(frames->to(tab));
    }
  }
  auto here = awaited;
  std::erase_if(here, [&](const auto& id) { return !audience.present.contains(id); });
  if (view && game::have_all_answered(view->state, here)) {
    // Nothing else would tell of it when those who dropped out have been waited for long enough.
    seats_.request_showing(room);
    co_return std::chrono::milliseconds{500};
  }
  // A larger room is shown less often, so that its frames take the same share of a core.
  co_return game::Duration{audience.tabs.size() / 2};
}

void Lobby::tell_presence(const std::string& room) {
  seats_.report(room, [&](const Seats::People& people, bool asks) {
    const json::object update{
        {"room", room}, {"asks", asks}, {"present", json::value_from(people)}};
    bot_.peers().tell(rooms_topic, json::serialize(update));
  });
}

void Lobby::hear(async::Peers::Id sender, const std::string& text) {
  const auto parsed = platforms::kit::parse_json(text);
  const platforms::kit::JsonView update(parsed);
  const auto room = update["room"].text();
  if (update["present"].exists()) {
    Seats::People people;
    for (const auto& visitor : update["present"].items()) people.insert(visitor.text());
    // The sender does not know who is in the room through the others.
    if (seats_.note_elsewhere(room, sender, std::move(people)) && update["asks"].flag())
      tell_presence(room);
  }
  refresh_here(room);
}

}  // namespace bot24::site::web
