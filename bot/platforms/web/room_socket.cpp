#include "bot/platforms/web/room_socket.hpp"

#include <boost/json.hpp>

#include "bot/chat/text.hpp"
#include "bot/platforms/web/incoming.hpp"
#include "bot/platforms/web/views.hpp"

namespace bot24::platforms::web {
namespace {

namespace json = boost::json;
using net::Request;
using net::Response;

/// The longest text, however it is escaped.
constexpr net::SocketLimits socket_limits{.max_message_bytes = std::size_t{64} * 1024,
                                          .max_queued_bytes = std::size_t{256} * 1024};

/// One socket's stay in a room.
struct Stay {
  service::Bot& bot;
  Lobby& lobby;
  net::WebSocket& socket;
  const std::string room;
  game::Person person;

  awaitable<void> run(net::Quota& moves, const Request& request) {
    socket.send(json::serialize(json::object{{"you", person.id}}));
    const bool shown = co_await lobby.refresh(room);
    if (!shown) co_return socket.close(net::CloseCode::internal_error);
    for (;;) {
      const auto text = co_await socket.receive();
      if (!text) co_return;
      if (moves.refuse(request)) {
        // As past a user's own limit, which the page words.
        socket.send(R"({"replies":[]})");
        continue;
      }
      try {
        Incoming incoming = read_incoming(*text);
        auto step = person.name.empty() ? join(std::move(incoming)) : play(std::move(incoming));
        co_await std::move(step);
      } catch (const std::invalid_argument& fault) {
        socket.send(json::serialize(json::object{{"error", fault.what()}}));
      }
    }
  }

  awaitable<void> join(Incoming incoming) {
    person.name = chat::tidy_name(incoming.name);
    if (person.name.empty()) throw std::invalid_argument("send a name first");
    lobby.seats().name(room, socket, person);
    co_await lobby.refresh(room);
  }

  awaitable<void> play(Incoming incoming) {
    if (incoming.text.empty()) throw std::invalid_argument("text is missing");
    // Nobody is an admin, so no guest can change a room's rules under the others.
    chat::Message message{.chat = room_chat(room),
                          .user = {person.id, person.name, game::Role::member},
                          .text = std::move(incoming.text),
                          .addressed = true,
                          .language = std::move(incoming.language)};
    const auto replies = co_await bot.handle(std::move(message));
    // No reply means the rate limit, which must spare the room's other sockets too.
    if (!replies.empty()) co_await lobby.refresh(room);
    socket.send(json::serialize(json::object{{"replies", replies_view(replies)}}));
    lobby.announce(room, replies, &socket);
  }
};

awaitable<std::optional<Response>> refuse(Gate& gate, Rations& rations, const Request& request) {
  if (auto refusal = rations.moves.refuse(request)) co_return refusal;
  if (auto refusal = gate.refuse_origin(request)) co_return refusal;
  try {
    const auto visitor = co_await gate.visitor(request);
    if (!visitor) co_return ask_for_session();
  } catch (const std::runtime_error&) {
    co_return ask_to_retry();
  }
  co_return std::nullopt;
}

awaitable<void> serve(service::Bot& bot, Gate& gate, Rations& rations, Lobby& lobby,
                      const Request& request, std::shared_ptr<net::WebSocket> socket) {
  const auto visitor = co_await gate.visitor(request);
  Stay stay{bot, lobby, *socket, std::string(request.query.get("id")), {visitor.value()}};
  const auto place = rations.sockets.take(request.peer);
  if (!place || !lobby.seats().seat(stay.room, stay.person.id, socket))
    co_return turn_away(*socket, "full");

  std::exception_ptr failure;
  try {
    auto entering = bot.enter_room(room_chat(stay.room));
    const bool exists = co_await std::move(entering);
    if (exists) {
      co_await stay.run(rations.moves, request);
    } else {
      turn_away(*socket, "gone");
    }
  } catch (const std::runtime_error&) {
    // The store has failed, which the service logs once. The page keeps trying.
    socket->close(net::CloseCode::internal_error);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  lobby.seats().unseat(stay.room, *socket);
  if (failure) std::rethrow_exception(failure);
  if (!stay.person.name.empty()) co_await lobby.refresh(stay.room);
}

}  // namespace

void add_room_socket(net::Router& router, service::Bot& bot, Gate& gate, Rations& rations,
                     Lobby& lobby) {
  router.add_socket(
      "/web/room",
      {.refuse = [&](const Request& request) { return refuse(gate, rations, request); },
       .serve =
           [&](const Request& request, std::shared_ptr<net::WebSocket> socket) {
             return serve(bot, gate, rations, lobby, request, std::move(socket));
           },
       .limits = socket_limits});
}

}  // namespace bot24::platforms::web
