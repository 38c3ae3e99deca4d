#include "bot/platforms/web/solo_routes.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>

#include "bot/platforms/api/solving.hpp"
#include "bot/platforms/web/incoming.hpp"
#include "bot/platforms/web/views.hpp"
#include "bot/platforms/web/web.hpp"

namespace bot24::platforms::web {
namespace {

using net::Request;
using net::Response;

/// Each view has a chat of its own, so that a hint or a skip in one never touches another's hand.
constexpr std::array views{"play", "daily", "talk"};

awaitable<Response> open_session(service::Bot& bot, Gate& gate, const Request& request) {
  const Incoming incoming = read_incoming(request.body);
  const std::string cookie = co_await gate.cookie_for(request);
  auto response = net::json_response(200, words_view(bot.catalogues(), incoming.language));
  response.headers.add("Set-Cookie", cookie);
  co_return response;
}

/// Without a text it only reports how things stand.
awaitable<Response> converse(service::Bot& bot, Gate& gate, Rations& rations, std::string_view view,
                             const Request& request) {
  const auto visitor = co_await gate.visitor(request);
  if (!visitor) co_return ask_for_session();
  const Incoming incoming = read_incoming(request.body);
  const game::Chat chat{platform_name, fmt::format("{}/{}", *visitor, view)};
  chat::Replies replies;
  if (auto refusal = rations.refuse_room(request, incoming.text, incoming.language)) {
    replies.push_back(std::move(*refusal));
  } else if (!incoming.text.empty()) {
    chat::Message message{
        .chat = chat, .user = {*visitor}, .text = incoming.text, .language = incoming.language};
    replies = co_await bot.handle(std::move(message));
  }
  const auto glance = co_await bot.glance(chat, *visitor);
  auto body = solo_view(glance.value(), bot.now());
  body["replies"] = replies_view(replies);
  co_return net::json_response(200, std::move(body));
}

awaitable<Response> solve(service::Bot& bot, const Request& request) {
  const auto puzzle = api::read_puzzle(api::split_numbers(request.query.get("numbers")),
                                       request.query.find("target"), false);
  const auto solutions = co_await bot.solve(puzzle);
  co_return net::json_response(200, solutions_view(puzzle, solutions));
}

awaitable<Response> answer(Gate& gate, Rations& rations, const Request& request,
                           awaitable<Response> route) {
  if (auto refusal = rations.moves.refuse(request)) co_return std::move(*refusal);
  if (request.method == "POST") {
    if (auto refusal = gate.refuse_origin(request)) co_return std::move(*refusal);
  }
  Response response;
  try {
    response = co_await std::move(route);
  } catch (const std::invalid_argument& fault) {
    response = net::error_response(400, fault.what());
  } catch (const std::runtime_error&) {
    response = ask_to_retry();
  }
  response.headers.add("Cache-Control", "no-store");
  co_return response;
}

}  // namespace

void add_solo_routes(net::Router& router, service::Bot& bot, Gate& gate, Rations& rations) {
  router.add("POST", "/web/session", [&](const Request& request) {
    return answer(gate, rations, request, open_session(bot, gate, request));
  });
  router.add("GET", "/web/solve", [&](const Request& request) {
    return answer(gate, rations, request, solve(bot, request));
  });
  for (const auto* view : views) {
    router.add("POST", fmt::format("/web/chats/{}", view), [&, view](const Request& request) {
      return answer(gate, rations, request, converse(bot, gate, rations, view, request));
    });
  }
}

}  // namespace bot24::platforms::web
