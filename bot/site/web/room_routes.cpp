#include <boost/json.hpp>

#include "bot/chat/names.hpp"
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

awaitable<net::Response> report_results(Site& site, const net::Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  auto reading = site.bot.rooms().view(room_chat(std::string(request.query.get("room"))), true);
  const auto view = co_await std::move(reading);
  if (!view || view->room.host != *visitor)
    co_return net::error_response(403, "only a room's host gets its results");
  const auto table = result_table(*view, site.bot.catalogues()[request.query.get("language")]);
  if (request.query.get("format") != "csv")
    co_return net::json_response(200, boost::json::value_from(table));
  auto response = net::make_response(200, "text/csv; charset=utf-8", to_csv(table));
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
  router.add(
      "GET", "/web/results",
      [&site](const net::Request& request) { return answer_page(report_results(site, request)); },
      [&site](const net::Request& head) { return site.moves.refuse(head); });
}

}  // namespace bot24::site::web
