#include <fmt/format.h>

#include <boost/json.hpp>

#include "bot/chat/names.hpp"
#include "bot/chat/text.hpp"
#include "bot/net/crypto.hpp"
#include "bot/site/web/incoming.hpp"
#include "bot/site/web/qr_code.hpp"
#include "bot/site/web/routes.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::web {
namespace {

namespace json = boost::json;
using net::Request;
using net::Response;
using Door = service::RoomEntry::Door;

/// The longest text, however it is escaped; and the host's frames, which list every player.
constexpr net::SocketLimits socket_limits{.max_message_bytes = std::size_t{64} * 1024,
                                          .max_queued_bytes = std::size_t{256} * 1024,
                                          .idle_timeout = std::chrono::seconds{30}};
constexpr std::string_view heartbeat = R"({"action":"ping"})";

const std::map<std::string_view, service::Rooms::SeatRuling> seat_rulings{
    {"remove", &service::Seating::remove},
    {"undo_removal", &service::Seating::undo_removal},
    {"grant_seat", &service::Seating::grant_claim},
    {"refuse_seat", &service::Seating::refuse_claim}};

std::string random_code() {
  constexpr std::uint64_t codes = 1'000'000;
  return fmt::format("{:06}", std::stoull(net::random_hex(sizeof codes), nullptr, 16) % codes);
}

/// One socket's stay in a room.
struct Stay {
  Site& site;
  net::WebSocket& socket;
  const game::Chat room;
  const std::string visitor;
  const std::string origin;
  bool belongs = false;
  std::chrono::steady_clock::time_point next_free_beat;

  awaitable<void> hear(const Request& request, const std::string& text) {
    // A page asks every few seconds whether the line is alive, which is no move.
    if (const auto now = std::chrono::steady_clock::now();
        text == heartbeat && now >= next_free_beat) {
      next_free_beat = now + std::chrono::seconds{1};
    } else if (site.room_moves.refuse(request)) {
      // As past a user's own limit, which the page words.
      socket.send(R"({"replies":[]})");
      co_return;
    }
    try {
      auto step = take(read_incoming(text));
      co_await std::move(step);
    } catch (const std::invalid_argument& fault) {
      send("error", fault.what());
    }
  }

  void send(std::string_view key, json::value value) {
    json::object frame;
    frame[key] = std::move(value);
    socket.send(json::serialize(frame));
  }

  awaitable<void> take(Incoming incoming) {
    if (incoming.move) return play(std::move(incoming));
    if (!incoming.action.empty()) return act(std::move(incoming));
    return incoming.text.empty() ? join(std::move(incoming)) : play(std::move(incoming));
  }

  awaitable<void> join(Incoming incoming) {
    const store::NameHolder person{visitor, chat::tidy_name(incoming.name)};
    const auto& catalogue = site.bot.catalogues()[incoming.language];
    if (person.name.empty())
      co_return send("nameRefused", json::value(catalogue.say("web.race.bad_name")));
    const auto entry = co_await site.bot.rooms().enter(room, person);
    if (entry.door != Door::open) co_return turn_away(socket, game::name_of(entry.door));
    if (entry.name_refusal) {
      send("nameRefused", json::value(catalogue.say(chat::key_of(*entry.name_refusal))));
      if (entry.name_refusal == game::NameRefusal::taken)
        send("nameTaken", json::value(person.name));
      co_return;
    }
    belongs = true;
    send("joined", json::value(person.name));
    site.lobby.refresh(room.id);
  }

  awaitable<void> insist_on_seat() {
    if (!belongs) {
      // The visitor may have joined in another tab, or been given a seat back.
      const store::NameHolder person{visitor};
      belongs = (co_await site.bot.rooms().enter(room, person)).belongs;
    }
    if (!belongs) throw std::invalid_argument("send a name first");
  }

  awaitable<void> leave() {
    co_await site.bot.rooms().leave(room, visitor);
    send("left", true);
    site.lobby.refresh(room.id);
  }

  awaitable<void> play(Incoming incoming) {
    co_await insist_on_seat();
    chat::Message message{.chat = room,
                          .user = {visitor},
                          .text = std::move(incoming.text),
                          .addressed = true,
                          .language = std::move(incoming.language),
                          .move = std::move(incoming.move),
                          .page_url = origin};
    const auto replies = (co_await site.bot.handle(std::move(message))).replies;
    send("replies", replies_view(replies));
    // No reply means the rate limit, which must spare the room's other sockets too.
    if (!replies.empty()) site.lobby.refresh(room.id);
  }

  awaitable<void> act(Incoming incoming) {
    service::Rooms& rooms = site.bot.rooms();
    const std::string& action = incoming.action;
    if (action == "ping") co_return send("pong", true);
    if (action == "show_code") co_return co_await show_code(incoming.subject);
    if (action == "working") co_return co_await note_work(incoming.shown.round);
    if (action == "leave") co_return co_await leave();
    bool is_done = false;
    if (action == "lock" || action == "unlock") {
      is_done = co_await rooms.set_locked(room, visitor, action == "lock");
    } else if (const auto ruling = seat_rulings.find(action); ruling != seat_rulings.end()) {
      is_done = co_await rooms.rule_on(room, visitor, ruling->second, incoming.subject);
    } else if (action != "take_over") {
      throw std::invalid_argument("there is no such action");
    } else if (const auto host = site.lobby.seats().missing_host(room.id, site.bot.now())) {
      is_done = co_await rooms.hand_over(room, *host, visitor);
    } else {
      throw std::invalid_argument("the host has not been gone for a minute");
    }
    if (!is_done) throw std::invalid_argument("only the host may do that");
    site.lobby.refresh(room.id);
  }

  awaitable<void> note_work(std::optional<std::int64_t> round) {
    co_await insist_on_seat();
    auto telling = site.bot.rooms().tell(room, game::event::Attempted{round.value_or(0)});
    co_await std::move(telling);
    site.lobby.refresh(room.id);
  }

  /// Without `server.public_url`, only the page knows by which address the room is reached.
  awaitable<void> show_code(std::string link) {
    const auto digits = co_await site.bot.rooms().show_code(room, visitor, random_code);
    if (digits.empty()) throw std::invalid_argument("only the host may do that");
    json::object code;
    code["digits"] = digits;
    code["qr"] = json::value_from(qr_rows(link));
    send("code", std::move(code));
  }
};

awaitable<std::optional<Response>> refuse(Site& site, const Request& request) {
  if (auto refusal = site.room_moves.refuse(request)) co_return refusal;
  if (auto refusal = site.auth.refuse_origin(request)) co_return refusal;
  try {
    const auto visitor = co_await site.auth.visitor(request);
    if (!visitor) co_return ask_for_session();
  } catch (const std::runtime_error&) {
    co_return ask_to_retry();
  }
  co_return std::nullopt;
}

/// False if the socket was turned away.
awaitable<bool> seat(Stay& stay, const Request& request,
                     const std::shared_ptr<net::WebSocket>& socket) {
  const store::NameHolder person{stay.visitor};
  const auto entry = co_await stay.site.bot.rooms().enter(stay.room, person);
  if (entry.door != Door::open) {
    turn_away(*socket, game::name_of(entry.door));
    co_return false;
  }
  stay.belongs = entry.belongs;
  stay.send("you", json::value(stay.visitor));
  const auto& catalogue = stay.site.bot.catalogues()[request.query.get("language")];
  Lobby& lobby = stay.site.lobby;
  if (!lobby.seats().add(stay.room.id,
                         {socket, stay.visitor, catalogue.language(), entry.belongs})) {
    turn_away(*socket, "full");
    co_return false;
  }
  lobby.refresh_with_presence(stay.room.id);
  co_return true;
}

/// Every open socket holds this coroutine's frame, so the work is in others that end.
awaitable<void> serve(Site& site, const Request& request, std::shared_ptr<net::WebSocket> socket) {
  const auto visitor = co_await site.auth.visitor(request);
  Stay stay{site, *socket, room_chat(std::string(request.query.get("id"))), visitor.value(),
            net::origin_of(request.headers.get("Origin"))};
  const auto place = site.sockets.take(request.peer);
  if (!place) co_return turn_away(*socket, "full");

  std::exception_ptr failure;
  try {
    if (co_await seat(stay, request, socket)) {
      while (const auto text = co_await socket->receive()) co_await stay.hear(request, *text);
    }
  } catch (const std::runtime_error&) {
    // The store has failed, which the service logs once. The page keeps trying.
    socket->close(net::CloseCode::internal_error);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (site.lobby.seats().remove(stay.room.id, *socket))
    site.lobby.refresh_with_presence(stay.room.id);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void add_room_socket(net::Router& router, Site& site) {
  router.add_socket("/web/room", {.refuse = std::bind_front(refuse, std::ref(site)),
                                  .serve = std::bind_front(serve, std::ref(site)),
                                  .limits = socket_limits});
}

}  // namespace bot24::site::web
