#include "bot/net/address.hpp"
#include "bot/site/web/chats.hpp"
#include "bot/site/web/incoming.hpp"
#include "bot/site/web/routes.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::web {
namespace {

using net::Request;
using net::Response;

awaitable<Response> open_session(Site& site, const Request& request) {
  const Incoming incoming = read_incoming(request.body);
  const std::string cookie = co_await site.auth.cookie_for(request);
  auto body = words_view(site.bot.catalogues(), incoming.language, "web.");
  body["methods"] = methods_view(site.bot.catalogues()[incoming.language]);
  body["publicUrl"] = site.public_url;
  auto response = net::json_response(200, std::move(body));
  response.headers.add("Set-Cookie", cookie);
  co_return response;
}

/// Without a text or an action it only reports how things stand.
awaitable<Response> converse(bool is_play, Site& site, const Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const Incoming incoming = read_incoming(request.body);
  if (!incoming.action.empty() && !incoming.move)
    throw std::invalid_argument("there is no such action");
  chat::Message message{.id = incoming.id,
                        .chat = is_play ? play_chat(*visitor, incoming.table) : talk_chat(*visitor),
                        .user = {*visitor},
                        .text = incoming.text,
                        .language = incoming.language,
                        .move = incoming.move,
                        .device_zone = incoming.zone,
                        .address = net::subscriber_of(request.peer),
                        .page_url = net::origin_of(request.headers.get("Origin"))};
  if (is_play) {
    const std::string chosen = co_await site.bot.queries().chosen_zone(talk_chat(*visitor));
    if (!chosen.empty()) message.device_zone = chosen;
  }
  chat::Replies replies;
  bool is_shut_out = false;
  if (!incoming.text.empty() || incoming.move) {
    auto handled = co_await site.bot.handle(message);
    // Only a move with an id is safe to send again.
    if (handled.retry && !message.id.empty()) co_return ask_to_retry();
    is_shut_out = handled.sender_is_banned && handled.replies.empty();
    replies = std::move(handled.replies);
  }
  const auto seen =
      co_await site.bot.queries().direct_chat(message, incoming.shown.daily, incoming.shown.series);
  const wording::ReplyWriter writer(site.bot.catalogues()[incoming.language]);
  auto body = solo_view(seen, incoming.shown, writer, site.bot.now());
  body["replies"] = replies_view(replies);
  if (incoming.action == "give_up" && !replies.empty() && replies.front().kind == chat::Kind::steps)
    body["lesson"] = taught_view(replies.front().puzzle.value(), writer);
  if (is_shut_out) body["banned"] = true;
  co_return net::json_response(200, std::move(body));
}

/// The ranking of the daily puzzle that the page shows.
awaitable<Response> rank_daily(Site& site, const Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const auto date = read_incoming(request.body).shown.daily;
  if (!date) throw std::invalid_argument("subject.daily is missing");
  auto reading = site.bot.queries().daily_ranking(talk_chat(*visitor), *visitor, *date);
  const auto lines = co_await std::move(reading);
  co_return net::json_response(200, ranking_view(lines, *visitor, site.bot.tags()));
}

}  // namespace

void add_solo_routes(net::Router& router, Site& site) {
  add_call(router, site, "POST", "/web/session", open_session);
  add_call(router, site, "POST", "/web/ranking", rank_daily);
  for (const std::string view : {"play", "daily", "talk"})
    add_call(router, site, "POST", "/web/chats/" + view, std::bind_front(converse, view == "play"));
}

}  // namespace bot24::site::web
