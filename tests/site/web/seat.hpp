#pragma once

#include "tests/site/web/visitor.hpp"

namespace bot24::test {

inline chat::Reply ask_for_room(RunningBot& bot) {
  const chat::Message message{.chat = {"api", "group", true},
                              .user = {"u"},
                              .text = "/room",
                              .page_url = "http://" + bot.address()};
  return bot.handle(message).at(0);
}

/// Whoever opens it first is its host.
inline std::string new_room(RunningBot& bot) {
  const std::string url = ask_for_room(bot).url.value();
  return url.substr(url.find('=') + 1);
}

inline std::string socket_url(const RunningBot& bot, const std::string& room) {
  return "ws://" + bot.address() + "/web/room?id=" + room;
}

/// A visitor's socket in a room.
struct Seat {
  SocketClient socket;
  std::string id;
  /// The last that came.
  json::value state;

  Seat(const Visitor& visitor, const std::string& room, const std::string& name = {})
      : socket(socket_url(visitor.bot, room), visitor.headers()) {
    if (name.empty()) return;
    socket.send(json::serialize(json::object{{"name", name}}));
    id = text_at(state_with("/me/name", json::value(name)), "/me/user");
  }

  /// The next message of that kind.
  json::value next(std::string_view kind) {
    for (;;) {
      const auto message = json::parse(socket.receive().value());
      if (const auto* newer = message.as_object().if_contains("state")) state = *newer;
      if (const auto* found = message.as_object().if_contains(kind)) return *found;
    }
  }

  /// The last state, or a later one, that has such a value there. A new seat's first state may be
  /// from before the latest move.
  json::value state_where(std::string_view pointer, const auto& is_wanted) {
    for (;; next("state")) {
      boost::system::error_code missing;
      const auto* found = state.find_pointer(pointer, missing);
      if (found != nullptr && is_wanted(*found)) return state;
    }
  }

  json::value state_with(std::string_view pointer, const json::value& wanted) {
    return state_where(pointer, [&](const json::value& found) { return found == wanted; });
  }

  void send(const std::string& text) { socket.send(json::serialize(json::object{{"text", text}})); }

  void acts(const std::string& action, const std::string& subject = {}) {
    socket.send(json::serialize(json::object{{"action", action}, {"subject", subject}}));
  }

  /// The text of the first reply.
  std::string hears(const std::string& text) {
    send(text);
    return text_at(next("replies"), "/0/text");
  }

  /// The kind of the first reply.
  std::string says(const std::string& text) {
    send(text);
    return text_at(next("replies"), "/0/kind");
  }
};

}  // namespace bot24::test
