#include <boost/json.hpp>

#include "bot/async/number.hpp"
#include "bot/chat/names.hpp"
#include "bot/net/crypto.hpp"
#include "bot/service/rooms/match_results.hpp"
#include "bot/site/web/incoming.hpp"
#include "bot/site/web/result_table.hpp"
#include "bot/site/web/routes.hpp"

namespace bot24::site::web {
namespace {

awaitable<net::Response> find_room(Site& site, const net::Request& request) {
  // People type it with a space in the middle, or in full-width digits.
  const auto code = chat::key_of_text(read_incoming(request.body).text);
  const auto room = co_await site.bot.rooms().with_code(code);
  if (!room) co_return net::error_response(400, "no room is showing that code");
  site.wrong_codes.refund(request);
  boost::json::object body;
  body["room"] = *room;
  co_return net::json_response(200, std::move(body));
}

/// A locked or full room has no socket for the visitor, so their page asks until the maker rules.
awaitable<net::Response> claim_seat(Site& site, const net::Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const Incoming incoming = read_incoming(request.body);
  const game::Chat room = room_chat(incoming.subject);
  const store::NameHolder asker{*visitor, chat::tidy_name(incoming.name)};
  const bool is_new = incoming.action == "claim";
  auto asking = is_new ? site.bot.rooms().claim_seat(room, asker)
                       : site.bot.rooms().state_of_claim(room, asker);
  const service::ClaimState state = co_await std::move(asking);
  if (is_new && state == service::ClaimState::waiting) site.lobby.refresh(room.id);
  boost::json::object body;
  body["state"] = game::name_of(state);
  body["tag"] = site.bot.tags().of(*visitor);
  co_return net::json_response(200, std::move(body));
}

awaitable<net::Response> list_own_rooms(Site& site, const net::Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const auto own = co_await site.bot.rooms().made_by(*visitor);
  boost::json::object body;
  auto& rooms = body["rooms"].emplace_array();
  for (const auto& [id, used_at] : own.rooms)
    rooms.push_back(boost::json::object{{"room", id}, {"usedAt", game::unix_seconds(used_at)}});
  auto& matches = body["matches"].emplace_array();
  for (const auto& [id, began_at, hands, players] : own.matches) {
    matches.push_back(boost::json::object{{"room", id.room},
                                          {"match", id.first_round},
                                          {"beganAt", game::unix_seconds(began_at)},
                                          {"hands", hands},
                                          {"players", players}});
  }
  co_return net::json_response(200, std::move(body));
}

awaitable<net::Response> report_results(Site& site, const net::Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const auto first_round = parse_number<std::uint32_t>(request.query.find("match").value_or("0"));
  if (!first_round) throw std::invalid_argument("match must be a number from /web/rooms");
  const store::MatchId match{std::string(request.query.get("room")), *first_round};
  const bool has_key = net::secrets_equal(request.query.get("key"),
                                          service::key_to_results(site.bot.tags(), match.room));
  const auto maker = has_key ? std::nullopt : visitor;
  auto results = co_await site.bot.rooms().results(match, maker);
  // A challenge has its link before anyone has played.
  if (has_key && !results) results.emplace();
  if (!results) {
    co_return net::error_response(403, "only a room's maker gets its results, for 30 days");
  }
  const auto& catalogue = site.bot.catalogues()[request.query.get("language")];
  if (request.query.get("format") != "csv")
    co_return net::json_response(200, results_view(*results, catalogue, site.bot.tags()));
  auto response = net::make_response(200, "text/csv; charset=utf-8",
                                     to_csv(result_table(*results, catalogue, site.bot.tags())));
  response.headers.add("Content-Disposition", "attachment");
  co_return response;
}

}  // namespace

void add_room_routes(net::Router& router, Site& site) {
  router.add(
      "POST", "/web/code",
      [&site](const net::Request& request) { return answer_page(find_room(site, request)); },
      [&site](const net::Request& head) {
        auto refusal = site.auth.refuse_origin(head);
        return refusal ? refusal : site.wrong_codes.refuse(head);
      });
  add_call(router, site, "POST", "/web/seat", claim_seat);
  add_call(router, site, "GET", "/web/rooms", list_own_rooms);
  add_call(router, site, "GET", "/web/results", report_results);
}

}  // namespace bot24::site::web
